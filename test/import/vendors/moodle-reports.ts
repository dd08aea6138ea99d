import { chosenOption, QUESTIONS, SHARES, totalOf } from './class';

const ABOUT = ['Last name', 'First name', 'ID number', 'Email address', 'Status', 'Started', 'Completed', 'Duration'];

const about = (id, at) => [
  ...['Student', id.toUpperCase(), id, `${id}@example.org`, 'Finished'],
  ...[`3 March 2026  9:0${at % 10} AM`, '3 March 2026  9:40 AM', `30 mins ${at + 2} secs`],
];

export function gradesReport(shares = SHARES) {
  return [
    [...ABOUT, 'Grade/5.00', ...QUESTIONS.map(({ points }, at) => `Q. ${at + 1} /${points.toFixed(2)}`)],
    ...Object.entries(shares).map(([id, own], student) => [
      ...[...about(id, student), totalOf(own).toFixed(2)],
      ...own.map((share, at) => (share === null ? '-' : (share * QUESTIONS[at].points).toFixed(2))),
    ]),
    ['Overall average', ...ABOUT.slice(1).map(() => ''), '2.45', '0.60', '0.90', '0.20', '0.75'],
  ];
}

/** `questionOf` gives the question that a student had in a slot. Each student sees its choices in another order. */
export function responsesReport(shares = SHARES, questionOf = (_, slot) => QUESTIONS[slot]) {
  const headings = QUESTIONS.flatMap((_, at) =>
    ['Question', 'Response', 'Right answer'].map((word) => `${word} ${at + 1}`),
  );
  return [
    [...ABOUT, 'Grade/5.00', ...headings],
    ...Object.entries(shares).map(([id, own], student) => [
      ...[...about(id, student), totalOf(own).toFixed(2)],
      ...own.flatMap((share, slot) => {
        const question = questionOf(student, slot);
        const { text, options, answer } = question;
        const shuffled = options.map((_, at) => options[(at + student) % options.length]);
        const summary = options.length > 0 ? `${text}\n: ${shuffled.join('\n; ')}` : text;
        return [summary, share === null ? '-' : (chosenOption(question, share) ?? 'other'), answer];
      }),
    ]),
  ];
}
