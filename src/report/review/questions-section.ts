import type { Basis } from '../../analysis/review/basis';
import { questionPage } from '../../analysis/review/questions/page';
import type { OptionReview } from '../../analysis/review/questions/questions';
import type { Review } from '../../analysis/review/review';
import { answerTimesPlot, optionsPlot, optionTags, responseCurvePlot } from '../../charts/question-plots';
import { aside, card, chart, heading, itemText, paragraph, sentence, table, type SectionWriter } from './blocks';
import type { Content } from './html';
import {
  CAPTIONS,
  describeFit,
  describeGroups,
  describeRest,
  describeTimes,
  DIF_NOTE,
  fitNumbers,
  questionsMethod,
} from './questions-evidence-words';
import {
  describeUnlisted,
  DIF_COLUMNS,
  gravestFirst,
  OPTION_FIGURES,
  QUESTION_COLUMNS,
  questionRows,
  roleOf,
  STATUSES,
  type QuestionRow,
} from './questions-rows';
import { HEADLINES, reasonsFor } from './questions-words';

const MOST_CARDS = 10;
const MOST_GROUPS = 8;
const LONGEST_OPTION = 200;
const HALF = { half: true, height: 200 };

export const questionsSection: SectionWriter = (review, basis) => {
  const rows = questionRows(review);
  const faulty = rows.filter(({ faults }) => faults.length > 0);
  const [id, advice, why, ...figures] = QUESTION_COLUMNS;
  return {
    part: 'questions',
    method: questionsMethod(review.questions),
    body: [
      faulty.slice(0, MOST_CARDS).map((row) => questionCard(row, review, basis)),
      heading('All questions, the most doubtful first'),
      table(rows, [id, advice, { ...why, value: (row) => sentence(String(why.value(row))) }, ...figures]),
      aside(describeRest(review.questions)),
      review.questions.groups.length > 0 && aside(describeGroups(review.questions)),
    ],
  };
};

function questionCard(row: QuestionRow, review: Review, basis: Basis): Content {
  const { item, id, advice, faults, options } = row;
  const page = questionPage(basis, item);
  const { text } = review.items[item];
  const tags = optionTags(options);
  const named = (option: OptionReview): Content => {
    const tag = tags[options.indexOf(option)];
    return [tag !== option.label && `${tag}. `, itemText(option.label, LONGEST_OPTION)];
  };
  return card(
    item,
    `${STATUSES[advice]}: question ${id} ${HEADLINES[faults[0].kind]}`,
    text && paragraph(itemText(text)),
    reasonsFor(row, review.questions).map((reason) => paragraph(sentence(reason))),
    table(options, [
      { label: 'Option', value: named },
      { label: '', value: (option) => roleOf(option, row) },
      ...OPTION_FIGURES,
    ]),
    chart(responseCurvePlot(page), CAPTIONS.curve, HALF),
    options.length > 0
      ? chart(optionsPlot(page, row), CAPTIONS.options, HALF)
      : page.times && chart(answerTimesPlot(page.times), describeTimes(page.times), HALF),
    faults.some(({ kind }) => kind === 'dif') && [
      table(gravestFirst(row.dif), DIF_COLUMNS, MOST_GROUPS),
      aside(DIF_NOTE),
    ],
    aside([describeUnlisted(row), describeFit(row), fitNumbers(row)].join(' ')),
  );
}
