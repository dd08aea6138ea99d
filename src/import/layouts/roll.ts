import { Question } from '../choices';
import type { Context } from '../draft';
import { quote } from '../sheet';

/** Counts each id's rows. Where the ids are names, a second row may be another student's. */
export class Roll {
  private readonly occurrences = new Map<string, number>();

  constructor(private readonly byName: boolean) {}

  /** `occurrence` counts the rows with the id that is returned, from 1. */
  call(id: string, context: Context, fault: (cause: string) => Error): { id: string; occurrence: number } {
    const occurrence = (this.occurrences.get(id) ?? 0) + 1;
    this.occurrences.set(id, occurrence);
    const apart = occurrence > 1 && this.byName && areNamesakes(context, fault(`${quote(id)} has a second row`));
    return apart ? { id: `${id} (${occurrence})`, occurrence: 1 } : { id, occurrence };
  }

  get size(): number {
    return this.occurrences.size;
  }
}

function areNamesakes({ choices, applied }: Context, { message }: Error): boolean {
  if (choices.sameName) return (applied.sameName = choices.sameName) === 'two-students';
  throw new Question(`${message} The sheet has names and no ids, so it may be another student's.`, [
    { label: 'Two students with one name', choices: { sameName: 'two-students' } },
    { label: 'One student’s two attempts', choices: { sameName: 'attempts' } },
  ]);
}
