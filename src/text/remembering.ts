/** A bank uses the same few letters and words over and over. */
export function remembering<Result>(work: (text: string) => Result): (text: string) => Result {
  const known = new Map<string, Result>();
  return (text) => known.get(text) ?? known.set(text, work(text)).get(text)!;
}
