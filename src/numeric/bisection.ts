const BISECTIONS = 30;

/** Where a rising function reaches `level`, within `reach` of zero. */
export function whereReaches(rising: (at: number) => number, level: number, reach: number): number {
  let at = 0;
  for (let step = 1; step <= BISECTIONS; step++) at += (rising(at) < level ? reach : -reach) / 2 ** step;
  return at;
}
