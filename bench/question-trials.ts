// How often the advice on questions is wrong, and how often it finds a planted fault, on simulated exams.
// It runs in Chromium's worker.
import { simulatedChoices, type ChoiceExam, type Planted } from '../scripts/simulated-choices';
import { simulatedExam } from '../scripts/simulated-exam';
import { fitBasis } from '../src/analysis/review/basis';
import { reviewQuestions, type QuestionReview } from '../src/analysis/review/questions/questions';

type Design = Omit<ChoiceExam, 'seed' | 'items'> & { items?: number };
type Rows = Record<string, Record<string, number>>;

/** By students. */
const EXAMS: Record<number, number> = { 25: 400, 60: 200, 200: 100, 1000: 50, 5000: 20 };
const SIZES = [25, 60, 200, 1000];
const HARD_CASE = { guessing: 0.25, lures: true };
const SOUND: Record<string, Omit<Design, 'persons'>> = {
  plain: {},
  'guessing, lures': HARD_CASE,
  'guessing, lures, hard': { ...HARD_CASE, harder: 1 },
  'lures, hard': { lures: true, harder: 1 },
  '30% missing': { missing: 0.3 },
  '10 items': { items: 10 },
  'no options': { withoutOptions: true },
};
const only = (fault: Planted, count = 1): Planted[] => Array.from({ length: count }, () => fault);
const FAULTY: Record<string, Omit<Design, 'persons'>> = {
  'wrong key': { planted: only('wrong-key') },
  'wrong key, guessing, lures': { planted: only('wrong-key'), ...HARD_CASE },
  'five wrong keys': { planted: only('wrong-key', 5) },
  'wrong key, 30% missing': { planted: only('wrong-key'), missing: 0.3 },
  'wrong key, no options': { planted: only('wrong-key'), withoutOptions: true },
  'two right options': { planted: only('second-answer') },
  'reversed, with options': { planted: only('reversed') },
  reversed: { planted: only('reversed'), withoutOptions: true },
  noise: { planted: only('noise') },
};

/** The questions of each of many exams. */
function reviewed(design: Design): QuestionReview[][] {
  return Array.from(
    { length: EXAMS[design.persons] },
    (_, seed) => reviewQuestions(fitBasis(simulatedChoices({ items: 30, ...design, seed }))).questions,
  );
}

function percentOf<Row>(rows: Row[], test: (row: Row) => boolean): number {
  return Number(((100 * rows.filter(test).length) / rows.length).toFixed(2));
}

function adviceShares(questions: QuestionReview[]): Record<string, number> {
  const shareOf = (advice: string) => [`${advice} %`, percentOf(questions, (own) => own.advice === advice)];
  return Object.fromEntries(['rekey', 'drop', 'check'].map(shareOf));
}

function atEverySize(designs: typeof SOUND, measure: (design: Design) => Rows[string]): Rows {
  return Object.fromEntries(
    Object.entries(designs).flatMap(([name, design]) =>
      SIZES.map((persons) => [`${name}, ${persons}`, measure({ ...design, persons })]),
    ),
  );
}

export async function falseAdvice(): Promise<Rows> {
  return atEverySize(SOUND, (design) => adviceShares(reviewed(design).flat()));
}

export async function advicePower(): Promise<Rows> {
  return atEverySize(FAULTY, (design) => {
    const exams = reviewed(design);
    const faulty = exams.flatMap((questions) => questions.slice(0, design.planted!.length));
    const sound = exams.flatMap((questions) => questions.slice(design.planted!.length));
    const right = design.planted![0] === 'second-answer' ? 'B' : 'A';
    return {
      ...adviceShares(faulty),
      'right option named %': percentOf(faulty, ({ suggested }) => suggested?.label === right),
      'other option named %': percentOf(faulty, ({ suggested }) => !!suggested && suggested.label !== right),
      'sound: rekey or drop %': percentOf(sound, ({ advice }) => advice === 'rekey' || advice === 'drop'),
    };
  });
}

/** A third of the students are in a group that is less able by one standard deviation. */
export async function difRates(): Promise<Rows> {
  const flagged = ({ dif }: QuestionReview): boolean => dif.some((own) => own.flagged);
  const designs = [200, 1000, 5000].flatMap((persons): [string, Design][] => [
    [`${persons}`, { persons }],
    [`${persons}, 10 items`, { persons, items: 10 }],
    [`${persons}, guessing`, { persons, ...HARD_CASE }],
    [`${persons}, 30% missing`, { persons, missing: 0.3 }],
  ]);
  return Object.fromEntries(
    designs.map(([name, design]) => {
      const [fair, unfair] = [[], only('dif')].map((planted) => reviewed({ ...design, groupGap: 1, planted }));
      const rates = {
        'fair exams with a flag %': percentOf(fair, (questions) => questions.some(flagged)),
        'fair items in class B or C %': percentOf(fair.flat(), ({ dif }) => dif.some((own) => own.etsClass !== 'A')),
        'planted found %': percentOf(unfair, ([first]) => flagged(first)),
      };
      return [name, rates];
    }),
  );
}

export async function questionSeconds(): Promise<Rows> {
  const shapes = [
    { persons: 1636, items: 170 },
    { persons: 20_000, items: 200 },
    { persons: 20_000, items: 200, shown: 190 },
    { persons: 50_000, items: 2000, shown: 40 },
    { persons: 1000, items: 2000 },
  ];
  return Object.fromEntries(
    shapes.map((shape) => {
      const basis = fitBasis(simulatedExam(shape).exam.dataset);
      const start = performance.now();
      const { questions } = reviewQuestions(basis);
      const seconds = Number(((performance.now() - start) / 1000).toFixed(2));
      const misfit = percentOf(questions, ({ fit }) => fit.chance < 0.05);
      return [Object.values(shape).join(' × '), { seconds, 'S-X² under 0.05 %': misfit, ...adviceShares(questions) }];
    }),
  );
}
