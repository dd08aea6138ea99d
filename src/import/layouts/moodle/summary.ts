// Moodle writes a question as one line of text, with its choices in the order that the student saw them:
//   multiple choice   stem: b; c; a
//   matching          stem {y; x} -> {b; a}
//   missing words     stem; [[1]] -> {b / a}

const LIST_IN_BRACES = /\{([^{}]*)\}/g;
const MISSING_WORDS = /(\]\] -> \{)([^{}]*)/g;

/** Choices end in a line break in some versions and editors. */
export function tidy(summary: string): string {
  return summary
    .replace(/\s*\n\s*([:;]) /g, '$1 ')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The same for every order of a question's choices. Words are never reordered, so "2 > 3" is not "3 > 2". */
export function withoutOrder(summary: string): string {
  const sorted = (list: string, separator: string): string => list.split(separator).sort().join(separator);
  return summary
    .replace(MISSING_WORDS, (_, opening: string, list: string) => opening + sorted(list, ' / '))
    .replace(LIST_IN_BRACES, (_, list: string) => `{${list.split('; ').sort().join('\t')}}`)
    .split(/[:;](?: |$)/)
    .map((part) => part.trim())
    .sort()
    .join('\n');
}

/**
 * Parts the stem from the choices. Either may hold a colon, so the cut is where most of `answers`, which are known
 * to be choices, come out whole. A question with no such cut has no choices.
 */
export function splitChoices(summary: string, answers: Iterable<string>): { stem: string; choices: string[] } {
  const known = new Set([...answers].flatMap((answer) => answer.split('; ')));
  let best = { stem: summary, choices: [] as string[] };
  let mostKnown = 1;
  for (const { index } of summary.matchAll(/: /g)) {
    const choices = summary.slice(index + 2).split('; ');
    const found = choices.filter((choice) => known.has(choice)).length;
    if (choices.length < 2 || found < mostKnown) continue;
    best = { stem: summary.slice(0, index).trim(), choices: choices.sort() };
    mostKnown = found;
  }
  return best;
}
