export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** JSON with snake_case keys, as the CSV headers have. NaN becomes null. */
export function toJson(value: object): string {
  const rename = (key: string, member: unknown): unknown => {
    // A measure's name, as a value, is spelt as it is when a key.
    if (key === 'measure') return snakeCase(member as string);
    if (member?.constructor !== Object) return member;
    return Object.fromEntries(Object.entries(member).map(([name, inner]) => [snakeCase(name), inner]));
  };
  return `${JSON.stringify(value, rename, 2)}\n`;
}
