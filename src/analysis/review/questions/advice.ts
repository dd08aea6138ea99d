// From evidence to advice. A fault must be large enough to matter, and stand out among all the tests of its kind.
import { normalTail } from '../../../numeric/distributions';
import { median } from '../../../numeric/summaries';
import { correlationChance, type Contrasts } from './contrasts';
import type { GroupComparison } from './dif';
import { discoveries } from './discoveries';
import { ADVICE_FOR, EASY_SHARE, LEAST_ANSWERS, USEFUL_CORRELATION, type Fault } from './faults';
import type { ItemFit } from './fit';
import { keyFaults, keyWorks, outvotedThroughout } from './key-faults';

const RARE_SHARE = 0.05;
const HARMFUL_CORRELATION = -0.05;
/** The usual item's slope is taken to be at least this, so that an exam of noise is not its own standard. */
const LEAST_USUAL_SLOPE = 0.3;
/** S-X² is only roughly χ² in small groups, so it gets a stricter level and needs more answers. */
const MISFIT = { level: 0.01, leastAnswers: 100, leastExcess: 0.2 };

/** Each item's faults, gravest first. */
export function findFaults(items: Contrasts[], fits: ItemFit[], dif: GroupComparison[][]): Fault[][] {
  const outvoted = outvotedThroughout(items);
  if (outvoted) return outvoted.map((own) => (own ? [{ kind: 'other-version' }] : []));
  const [reversed, weak] = [findReversed(items), findWeak(items)];
  const ofKey = keyFaults(items, reversed);
  const misfits = discoveries(
    fits.map((fit, item) => (fit.freedom && items[item].answered >= MISFIT.leastAnswers ? [fit] : [])),
    MISFIT.level,
  );
  const kinds = Object.keys(ADVICE_FOR);
  return items.map((own, item) => {
    if (own.answered < LEAST_ANSWERS) return [];
    const rare = own.key.share <= RARE_SHARE && !keyWorks(own);
    const faults: (Fault | false | null)[] = [
      ofKey[item],
      // A wrong key explains the rest, which would only repeat it.
      ofKey[item]?.kind !== 'wrong-key' && reversed[item] && { kind: 'reversed' },
      !ofKey[item] && !reversed[item] && (rare ? { kind: 'rarely-right' } : weak[item] && { kind: 'weak' }),
      dif[item].some(({ flagged }) => flagged) && { kind: 'dif' },
      misfits[item].some(({ excess }) => excess >= MISFIT.leastExcess) && { kind: 'misfit' },
    ];
    return faults.filter((fault) => !!fault).sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind));
  });
}

/** A wrong key or a reversed score leaves few right, so the tests of hard items weigh more. */
function weightOf({ key }: Contrasts): number {
  return 0.05 + (1 - key.share) ** 2;
}

function findReversed(items: Contrasts[]): boolean[] {
  const tests = items.map((own) =>
    Number.isNaN(own.key.correlation)
      ? []
      : [{ chance: correlationChance(own.key, own.answered, -1), weight: weightOf(own), ...own.key }],
  );
  return discoveries(tests).map((found) => found.some(({ correlation }) => correlation <= HARMFUL_CORRELATION));
}

/** Items that barely rise with the rest, and clearly less than the exam's usual item. */
function findWeak(items: Contrasts[]): boolean[] {
  // Unlike a correlation, a logistic slope does not shrink with an item's easiness or a narrow range of students.
  const slopes = items.map(({ key: { share, variance, correlation }, restSpread, answered }) => {
    const scale = Math.sqrt(variance) / (share * (1 - share) * restSpread);
    return { slope: correlation * scale, error: scale / Math.sqrt(answered - 1) };
  });
  const usual = Math.max(LEAST_USUAL_SLOPE, median(Float64Array.from(slopes, ({ slope }) => slope)) || 0);
  const tests = slopes.map(({ slope, error }, item) =>
    Number.isNaN(slope) || items[item].key.share >= EASY_SHARE
      ? []
      : [{ chance: normalTail((usual - slope) / error), weight: weightOf(items[item]), slope, ...items[item].key }],
  );
  return discoveries(tests).map((found) =>
    found.some(({ slope, correlation }) => slope < usual / 4 && correlation < USEFUL_CORRELATION),
  );
}
