// Reads a finished second look. It stands apart so that the page can do so without loading the tests.
import { rowAt } from '../../../numeric/columns';
import type { PersonFigures, Responding } from './responding';
import type { Test } from './tests';

export type PersonResponding = PersonFigures & { reasons: Test[] };

export function respondingOf({ persons, reasons }: Responding, person: number): PersonResponding {
  return { ...rowAt<PersonFigures>(persons, person), reasons: reasons.get(person) ?? [] };
}

/** How many persons this test flags. */
export function flaggedBy({ reasons }: Responding, test: Test): number {
  return [...reasons.values()].filter((own) => own.includes(test)).length;
}
