import { chosenOption, QUESTIONS, RIGHT_OR_WRONG, secondsOf } from './class';

/** The newer report numbers its questions without their kind, renames the verdict, and fills empty cells with "-". */
export function rawData({ newer = false } = {}) {
  const empty = newer ? '-' : '';
  return [
    [
      ...['Question Number', 'Question', 'Answer 1', 'Answer 2', 'Answer 3', 'Answer 4', 'Correct Answers'],
      ...['Time Allotted to Answer (seconds)', 'Player', 'Answer', newer ? 'Answer Status' : 'Correct / Incorrect'],
      ...[
        'Correct',
        'Incorrect',
        'Score (points)',
        'Current Total Score (points)',
        'Answer Time (%)',
        'Answer Time (seconds)',
      ],
    ],
    ...QUESTIONS.flatMap((question, at) =>
      Object.entries(RIGHT_OR_WRONG).map(([id, { [at]: share }], student) => {
        const seconds = share === null ? 20 : secondsOf(student, at);
        const points = String(share ? Math.round(1000 - 25 * seconds) : 0);
        return [
          ...[`${at + 1}${newer ? '' : ' Quiz'}`, question.text, ...question.options, empty, question.answer, '20', id],
          ...[share === null ? empty : chosenOption(question, share), share ? 'Correct' : 'Incorrect'],
          ...[share ? '1' : '0', share ? '0' : '1', points, points, `${(5 * seconds).toFixed(2)}%`, String(seconds)],
        ];
      }),
    ),
  ];
}

export const SUMMARY = [
  ['Spring quiz'],
  ['Kahoot! Summary'],
  ['Rank', 'Player', 'Total Score (points)', 'Q1', QUESTIONS[0].text, 'Q2', QUESTIONS[1].text],
  ['1', 's01', '1881', '947', '23', '934', 'four'],
  ['2', 's03', '897', '897', '23', '0', ''],
];
