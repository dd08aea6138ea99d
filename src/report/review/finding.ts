/** The parts of a review, as the page's tabs and the report's sections name them. */
export const PARTS = { questions: 'Questions', students: 'Students', timing: 'Time', responding: 'Second look' };
export type PartName = keyof typeof PARTS;

/** Gravest first: marks may be wrong as they stand; a person should judge; good to know; checked and in order. */
export const GRAVITIES = { act: 'Decide', check: 'Check', note: 'Note', fine: 'Fine' };

/** One line of the summary, on the page, in the report and from the command. A part gives a handful at most. */
export interface Finding {
  part: PartName;
  gravity: keyof typeof GRAVITIES;
  /** Plain words, without a full stop: "Question 32 may have the wrong key". */
  title: string;
  /** A sentence or two of evidence. */
  detail: string;
  /** The item whose page holds the evidence, if it is about one. */
  item?: number;
}
