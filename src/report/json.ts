/** JSON with snake_case keys, as the CSV headers have. NaN becomes null. */
export function toJson(value: object): string {
  const rename = (_key: string, member: unknown): unknown =>
    member?.constructor === Object
      ? Object.fromEntries(
          Object.entries(member).map(([key, inner]) => [
            key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
            inner,
          ]),
        )
      : member;
  return `${JSON.stringify(value, rename, 2)}\n`;
}
