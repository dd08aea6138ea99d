import { personPage } from '../../analysis/review/responding/person-page';
import { LEVEL } from '../../analysis/review/responding/tests';
import { scoresAgainstChance, scoresByRank, timesAgainstPace } from '../../charts/responding';
import { fixed, percent } from '../format';
import { aside, card, chart, heading, list, paragraph, table, type SectionWriter } from './blocks';
import type { Content } from './html';
import { describePair, reasonsOf } from './responding-person-words';
import {
  ABOUT_SCORE,
  byChance,
  CHART_WORDS,
  flaggedPersons,
  headline,
  leakWords,
  NOT_PROOF,
  TEST_WORDS,
} from './responding-words';

const MOST = { cards: 4, rows: 60, pairs: 15 };

const METHOD = [
  'Each student is tested for missing easy questions while solving harder ones, for uneven times, for answers and times like another student’s, and for doing better and quicker on a set of questions. The set is the suspect one, if any was named, and one that is searched for among three quarters of the students and tested on the other quarter, in turn.',
  `Times count by their rank within a question, after allowing for the student’s own speed, so neither long pauses nor being fast throughout can flag anyone. Each statistic is widened to the spread that it has in this cohort. The tests share one false discovery rate of ${percent(LEVEL)} over all students and all pairs (Benjamini and Hochberg). Times of students with extra time are left out.`,
];

/** Only flagged students are named: a rank alone is no ground for being in a report. */
export const respondingSection: SectionWriter = (review, basis) => {
  const { persons, reasons, pairs, leakedItems, tested } = review.responding;
  const flagged = flaggedPersons(review);
  const evidence = (person: number): Content => {
    const page = personPage(basis, review.responding, person);
    const captioned = (words: string): string => [words, page.set && CHART_WORDS[page.set]].filter(Boolean).join(' ');
    return card(
      null,
      review.persons[person],
      reasonsOf(review, page).map(({ label, seen }) => paragraph(`${label}. ${seen}`)),
      chart(scoresAgainstChance(page.observations), captioned(CHART_WORDS.scores), { half: true }),
      page.times.known > 0 && chart(timesAgainstPace(page.observations), CHART_WORDS.times, { half: true }),
    );
  };
  const causes = [...new Set(flagged.flatMap((person) => reasons.get(person)!))].map((test) => TEST_WORDS[test]);
  const leak = leakWords(review);
  const body = [
    paragraph(`${headline(review)}. `, flagged.length > 0 && NOT_PROOF),
    aside(byChance(review)),
    list(causes.map(({ label, innocent }) => `${label}: ${innocent}`)),
    tested > 0 && chart(scoresByRank(review.responding), `${CHART_WORDS.ranks} ${ABOUT_SCORE}`, { height: 170 }),
    table(
      flagged,
      [
        { label: 'Student', value: (person) => review.persons[person] },
        {
          label: 'What stands out',
          value: (person) =>
            reasons
              .get(person)!
              .map((test) => TEST_WORDS[test].label)
              .join('; '),
        },
        { label: 'Review score', value: (person) => persons.reviewScore[person], format: (score) => fixed(score, 1) },
      ],
      MOST.rows,
    ),
    leakedItems.length > 0 && [
      heading(leak.title),
      paragraph(leak.detail),
      paragraph(leakedItems.map((item) => review.items[item].id).join(', ')),
    ],
    pairs.length > 0 && [
      heading('Students with much the same answers'),
      table(pairs, [{ label: 'Pair', value: (pair) => describePair(review, pair) }], MOST.pairs),
    ],
    flagged.slice(0, MOST.cards).map(evidence),
  ];
  return { part: 'responding', body, method: METHOD };
};
