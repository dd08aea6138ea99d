const EXAMPLES = 3;

/** Something that was changed or left out on the way in. */
export interface ImportNote {
  what: string;
  count: number;
  /** The first few rows or ids. */
  examples: string[];
}

export class Notes {
  private readonly notes = new Map<string, ImportNote>();

  add(what: string, example: string): void {
    const note = this.notes.get(what) ?? { what, count: 0, examples: [] };
    this.notes.set(what, note);
    if (note.count++ < EXAMPLES) note.examples.push(example);
  }

  list(): ImportNote[] {
    return [...this.notes.values()];
  }
}

export function describeNote({ what, count, examples }: ImportNote): string {
  return `${what}: ${count.toLocaleString('en')} (${examples.join(', ')}${count > examples.length ? ', …' : ''})`;
}
