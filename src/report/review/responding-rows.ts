import { respondingOf } from '../../analysis/review/responding/flags';
import type { Review } from '../../analysis/review/review';
import type { Records } from '../csv';

export function respondingPersonColumns({ persons, responding }: Review): Records {
  return persons.map((_, person) => {
    const { reviewScore, reasons, falseDiscoveryRate, chances, speed, place, classical } = respondingOf(
      responding,
      person,
    );
    const { preknowledgeScore, preknowledgeTime, preknowledgeBoth, ...fit } = classical;
    return {
      reviewScore,
      review: Math.sign(reasons.length),
      reviewReasons: reasons.join(' '),
      reviewLevel: falseDiscoveryRate,
      ...{ pLeak: chances.leak, pPair: chances.pair, pScores: chances.scores, pTimes: chances.times },
      ...{ speedForAbility: speed, unusualMix: place, ...fit },
      ...(responding.suspectItems.length > 0 && {
        pSuspect: chances.suspect,
        preknowledgeScore,
        preknowledgeTime,
        preknowledgeBoth,
      }),
    };
  });
}

export function respondingItemColumns({ items, responding }: Review): Records {
  const leaked = new Set(responding.leakedItems);
  return items.map((_, item) => ({ looksLeaked: Number(leaked.has(item)) }));
}
