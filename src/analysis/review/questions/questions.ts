// Every question's statistics, and what to do about it.
import { range } from '../../../numeric/arrays';
import type { Basis } from '../basis';
import { findFaults } from './advice';
import { contrastsOf, tamed, type OptionContrast } from './contrasts';
import { findDif, type Group, type GroupComparison } from './dif';
import { ADVICE_FOR, type Advice, type Fault } from './faults';
import { itemFit, type ItemFit } from './fit';
import { scoreGroups } from './score-groups';
import { standingOf } from './standing';

/** Typed answers can have a label for every student. */
const MOST_OPTIONS = 12;

export interface OptionReview extends Pick<OptionContrast, 'count' | 'share' | 'correlation' | 'credit'> {
  /** As the user wrote it, and its place in the item's labels. */
  label: string;
  option: number;
  /** Whether it is the key, or earns full marks. */
  keyed: boolean;
}

export interface QuestionReview {
  item: number;
  id: string;
  advice: Advice;
  /** Gravest first. The first gives the advice. */
  faults: Fault[];
  /** The option that the evidence points to: instead of the key, or for a second answer beside it. */
  suggested: OptionReview | null;
  answered: number;
  shareCorrect: number;
  itemRest: number;
  /** The 2PL's. */
  discrimination: number;
  difficulty: number;
  fit: ItemFit;
  /** In the order of the labels. Of very many, the keyed, the suggested and the most chosen. */
  options: OptionReview[];
  /** The shares who gave an answer that is not in `options`, and none. */
  otherShare: number;
  blankShare: number;
  dif: GroupComparison[];
}

export interface QuestionsReview {
  /** By item. */
  questions: QuestionReview[];
  /** Items, the most in need of a look first. */
  worstFirst: number[];
  /** What stood for "the rest of the exam", and what S-X² grouped by. */
  rest: 'marks' | 'ability';
  fitGroups: 'total' | 'ability';
  /** Largest first; the others are compared with the first. */
  groups: Group[];
}

export function reviewQuestions(basis: Basis): QuestionsReview {
  const { dataset, answers } = basis;
  const standing = standingOf(basis);
  const { byTotal, groups } = scoreGroups(basis, standing);
  const fits = standing.scored.map((rows, item) => itemFit(basis, item, rows, groups[item]));
  const dif = findDif(basis, standing);
  const contrasts = standing.scored.map((rows, item) => {
    const rest = standing.restOf(item);
    return { shown: contrastsOf(dataset, item, rows, rest), tested: contrastsOf(dataset, item, rows, tamed(rest)) };
  });
  const tested = contrasts.map((own) => own.tested);
  const questions = findFaults(tested, fits, dif.comparisons).map((faults, item): QuestionReview => {
    const { answered, key, blank, options: all } = contrasts[item].shown;
    const named = faults.find((fault) => 'option' in fault)?.option;
    const { options, otherShare } = listOptions(basis, item, all, named);
    const discrimination = answered ? answers.discrimination.value[item] : NaN;
    return {
      ...{ item, id: dataset.items[item].id, faults, answered, options, otherShare, discrimination },
      advice: faults.length > 0 ? ADVICE_FOR[faults[0].kind] : 'keep',
      suggested: options.find(({ option }) => option === named) ?? null,
      shareCorrect: key.share,
      itemRest: key.correlation,
      difficulty: -answers.intercept.value[item] / discrimination,
      fit: fits[item],
      blankShare: all.length > 0 ? blank.share : NaN,
      dif: dif.comparisons[item],
    };
  });
  return {
    questions,
    worstFirst: rank(questions),
    rest: standing.totals ? 'marks' : 'ability',
    fitGroups: byTotal ? 'total' : 'ability',
    groups: dif.groups,
  };
}

function listOptions({ dataset: { chosen } }: Basis, item: number, all: OptionContrast[], named?: number) {
  const options = all.map(({ count, share, correlation, credit }, option) => ({
    ...{ label: chosen!.labels[item][option], option, count, share, correlation, credit },
    keyed: count > 0 ? credit === 1 : option === chosen!.keys[item],
  }));
  const claim = ({ option, keyed }: OptionReview): number => 2 * Number(option === named) + Number(keyed);
  options.sort((a, b) => claim(b) - claim(a) || b.count - a.count || (a.label < b.label ? -1 : 1));
  const otherShare = options.splice(MOST_OPTIONS).reduce((sum, { share }) => sum + share, 0);
  return { options: options.sort((a, b) => a.option - b.option), otherShare };
}

/** By the gravest fault, and then by the item-rest correlation. */
function rank(questions: QuestionReview[]): number[] {
  const kinds = Object.keys(ADVICE_FOR);
  const gravity = questions.map(({ faults }) => (faults.length > 0 ? kinds.indexOf(faults[0].kind) : kinds.length));
  const itemRest = questions.map((own) => (Number.isNaN(own.itemRest) ? 2 : own.itemRest));
  return [...range(questions.length)].sort((a, b) => gravity[a] - gravity[b] || itemRest[a] - itemRest[b]);
}
