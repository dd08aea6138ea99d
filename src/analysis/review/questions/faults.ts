// What can be wrong with a question, and the limits that its wording shares with the rules. The page imports only this.
export type Advice = 'keep' | 'check' | 'rekey' | 'drop';

/** Gravest first. */
export const ADVICE_FOR = {
  'wrong-key': 'rekey',
  reversed: 'drop',
  'other-version': 'check',
  'second-answer': 'check',
  'doubtful-key': 'check',
  'rarely-right': 'check',
  weak: 'check',
  dif: 'check',
  misfit: 'check',
} as const satisfies Record<string, Advice>;

export interface KeyFault {
  kind: 'wrong-key' | 'second-answer' | 'doubtful-key';
  /** A place in the item's labels. */
  option: number;
}

export type Fault = KeyFault | { kind: Exclude<keyof typeof ADVICE_FOR, KeyFault['kind']> };

/** With fewer answers, nothing is said of an item. */
export const LEAST_ANSWERS = 5;
/** An item this easy has too few wrong answers to tell anyone apart, which is no fault. */
export const EASY_SHARE = 0.9;
/** A correlation under this tells next to nothing about a student, however many students make it significant. */
export const USEFUL_CORRELATION = 0.1;
/** With fewer in either group, a test could find next to nothing, and its silence would reassure falsely. */
export const LEAST_GROUP = 20;
