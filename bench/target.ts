export function reportTarget(what: string, value: number, relation: '≥' | '≤', target: number): void {
  const met = relation === '≥' ? value >= target : value <= target;
  console.log(`${what}: ${value.toPrecision(3)} (target ${relation} ${target}: ${met ? 'met' : 'MISSED'})`);
  if (!met) process.exitCode = 1;
}
