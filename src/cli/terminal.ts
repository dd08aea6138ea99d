export function say(note: string): void {
  process.stderr.write(`${note}\n`);
}

export function showProgress(activity: string, done: number): void {
  if (process.stderr.isTTY) process.stderr.write(`${activity}: ${Math.round(100 * done)}% \r`);
}
