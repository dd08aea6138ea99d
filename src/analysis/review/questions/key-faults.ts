// Whether another option does the key's job: it is the one that abler students choose.
import { fisherTail } from '../../../numeric/distributions';
import { median, NORMAL_95TH } from '../../../numeric/summaries';
import { correlationChance, type Contrasts, type OptionContrast } from './contrasts';
import { discoveries, LEVEL, type Test } from './discoveries';
import { LEAST_ANSWERS, USEFUL_CORRELATION, type KeyFault } from './faults';

/** An option that earns more is already accepted, at least in part. */
const MOST_CREDIT = 0.1;
const LEAST_CHOOSERS = 3;
const LEAST_OUTVOTED = 5;
/** How far, in standard deviations, the choosers of a second right answer may stand below the key's. */
const AS_ABLE = 0.25;
const STRICT_LEVEL = 0.01;

interface Rival extends OptionContrast, Test {
  option: number;
}

/** `reversed` marks the items whose key weaker students choose. */
export function keyFaults(items: Contrasts[], reversed: boolean[]): (KeyFault | null)[] {
  const rivals = items.map(rivalsOf);
  const [attracting, beyondDoubt] = [LEVEL, STRICT_LEVEL].map((level) => discoveries(rivals, level));
  const outvoting = discoveries(
    items.map(({ key }, item) => rivals[item].map((rival) => ({ rival, chance: signChance(rival.count, key.count) }))),
  );
  return items.map((own, item) => {
    const popular = outvoting[item].map(({ rival }) => rival);
    // Once the key is known to fail, an option that outnumbers it has only the item's other options to stand out from.
    const heirs = rivals[item].filter(
      ({ chance, count }) => reversed[item] && count > own.key.count && chance * rivals[item].length <= LEVEL,
    );
    const found = rivals[item].filter((one) => attracting[item].includes(one) || heirs.includes(one));
    const rival = found.find((one) => one.correlation >= USEFUL_CORRELATION && leadOf(own, one) >= -AS_ABLE);
    if (!rival) {
      const favourite = popular.find((one) => isFavourite(own, one));
      return favourite ? { kind: 'doubtful-key', option: favourite.option } : null;
    }
    const { option, correlation } = rival;
    if (keyWorks(own, Math.min(USEFUL_CORRELATION, correlation / 2))) return { kind: 'second-answer', option };
    // A new key changes marks, so it takes stronger evidence, or evidence of a second kind.
    const sure = [beyondDoubt[item], popular, heirs].some((listed) => listed.includes(rival));
    const alone = rivals[item].every((other) => other === rival || !vies(own, other, rival));
    // Where the stronger students shun the key for no option in particular, none is named.
    if (reversed[item] && !alone) return null;
    return { kind: sure && alone && beatsKey(own, rival) ? 'wrong-key' : 'doubtful-key', option };
  });
}

/**
 * The items on which one option far outvotes the key, if that is so of most and those options do not rise with the rest.
 * The whole key is then in doubt. Marks by such a key reward wrong answers, so no correlation with them can be trusted.
 */
export function outvotedThroughout(items: Contrasts[]): boolean[] | null {
  const winners = items.map((own) =>
    rivalsOf(own)
      .sort((a, b) => b.count - a.count)
      .find(({ count }) => count >= 2 * own.key.count),
  );
  const found = winners.filter((winner) => !!winner);
  const judged = items.filter(({ options, answered }) => options.length > 0 && answered >= LEAST_ANSWERS).length;
  const most = found.length >= LEAST_OUTVOTED && found.length > judged / 2;
  const rising = median(Float64Array.from(found, ({ correlation }) => correlation)) >= USEFUL_CORRELATION / 2;
  return most && !rising ? winners.map((winner) => !!winner) : null;
}

/** Whether abler students clearly get the item right more often. */
export function keyWorks({ key, answered }: Contrasts, useful = USEFUL_CORRELATION): boolean {
  return key.correlation >= useful && correlationChance(key, answered, 1) <= LEVEL;
}

/** The options that earn nothing, each with the test of whether abler students choose it. The likeliest is first. */
function rivalsOf({ options, key, answered }: Contrasts): Rival[] {
  return options
    .map((own, option) => ({ ...own, option }))
    .filter(({ count, credit }) => count >= LEAST_CHOOSERS && credit < MOST_CREDIT)
    .map((own) => ({
      ...own,
      chance: correlationChance(own, answered, 1),
      // A true answer is seldom much rarer than a wrong one. Counts say nothing of who chose, so they can weigh the test.
      weight: (own.count / (own.count + key.count)) ** 4,
    }))
    .sort((a, b) => b.correlation - a.correlation);
}

/** How much abler its choosers are than the key's. */
function leadOf({ key }: Contrasts, rival: Rival): number {
  return key.count > 0 ? rival.standing - key.standing : Infinity;
}

/** Whether its choosers are more like those of the best option than like the key's. */
function vies(item: Contrasts, other: Rival, best: Rival): boolean {
  const alike = other.chance <= LEVEL && leadOf(item, other) > leadOf(item, best) / 2;
  return alike || other.correlation > best.correlation / 2;
}

/** By the difference of their correlations with the rest, whose error grows as the two choices exclude each other. */
function beatsKey(item: Contrasts, rival: Rival): boolean {
  const { key, answered } = item;
  if (key.count === 0) return true;
  if (leadOf(item, rival) <= 0) return false;
  const between = -(key.share * rival.share) / Math.sqrt(key.variance * rival.variance);
  const difference = rival.correlation - key.correlation;
  return difference >= Math.max(USEFUL_CORRELATION, NORMAL_95TH * Math.sqrt((2 * (1 - between)) / answered));
}

/** Most chose it, and they are no weaker than the others. */
function isFavourite(item: Contrasts, rival: Rival): boolean {
  const weaker = rival.correlation < 0 || rival.correlation < item.key.correlation;
  return rival.share > 0.5 && !weaker && !keyWorks(item);
}

/** The chance of so many against so few, were the two equally popular: a binomial tail, as a beta integral. */
function signChance(many: number, few: number): number {
  return fisherTail(many / (few + 1), 2 * (few + 1), 2 * many);
}
