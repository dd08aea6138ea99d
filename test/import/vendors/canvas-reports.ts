import { chosenOption, QUESTIONS, SHARES, totalOf } from './class';

export const itemId = (at) => String(7101 + at);

const answerOf = (share, at) => (share === null ? '' : chosenOption(QUESTIONS[at], share));
const markOf = (share, at) => (share * QUESTIONS[at].points).toFixed(2);
const count = (shares, wanted) => String(shares.filter((share) => share === wanted).length);

export function classicReport(shares = SHARES) {
  return [
    [
      ...['name', 'id', 'sis_id', 'section', 'section_id', 'section_sis_id', 'submitted', 'attempt'],
      ...QUESTIONS.flatMap(({ text, points }, at) => [`${itemId(at)}: ${text}`, points.toFixed(1)]),
      ...['n correct', 'n incorrect', 'score'],
    ],
    ...Object.entries(shares).map(([id, own], student) => [
      ...[`Student ${id}`, String(900 + student), id, 'Section A', '41', '', '2026-03-03 09:40:00 UTC', '1'],
      ...own.flatMap((share, at) => [answerOf(share, at), markOf(share, at)]),
      ...[count(own, 1), count(own, 0), totalOf(own).toFixed(2)],
    ]),
  ];
}

export function newReport(shares = SHARES) {
  return [
    [
      ...['Name', 'ID', 'SISID', 'SectionIDs', 'SectionNames', 'SectionSISIDs', 'Submitted', 'ElapsedTime', 'Attempt'],
      ...QUESTIONS.flatMap(({ text }) => ['ItemID', 'ItemType', text, 'EarnedPoints', 'Status']),
      ...['NumberOfCorrect', 'NumberOfIncorrect', 'NoResponse', 'PointsPossible', 'OverallScore'],
    ],
    ...Object.entries(shares).map(([id, own], student) => [
      ...[
        `Student ${id}`,
        String(900 + student),
        id,
        '41',
        'Section A',
        '',
        '2026-03-03 09:40:00 UTC',
        '00:31:05',
        '1',
      ],
      ...own.flatMap((share, at) => [itemId(at), 'choice', answerOf(share, at), markOf(share, at), 'Graded']),
      ...[count(own, 1), count(own, 0), count(own, null), '5.0', totalOf(own).toFixed(2)],
    ]),
  ];
}
