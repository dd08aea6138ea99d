/** "a, b, …": names for a sentence, which must stay short however many there are. */
export function firstFew(names: string[], most: number): string {
  return [...names.slice(0, most), ...(names.length > most ? ['…'] : [])].join(', ');
}
