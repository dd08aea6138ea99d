import type { Review } from '../../analysis/review/review';
import { GRAVITIES, type Finding } from './finding';
import { questionsFindings } from './questions-findings';
import { respondingFindings } from './responding-words';
import { studentsFindings } from './students-words';
import { timingFindings } from './timing-words';

const OF_PARTS: ((review: Review) => Finding[])[] = [
  questionsFindings,
  studentsFindings,
  timingFindings,
  respondingFindings,
];

/** Gravest first. */
export function findingsOf(review: Review): Finding[] {
  const findings = OF_PARTS.flatMap((ofPart) => ofPart(review));
  return Object.keys(GRAVITIES).flatMap((gravity) => findings.filter((finding) => finding.gravity === gravity));
}

/** What limits the trust that the whole review deserves. */
export function cautionsOf({ converged, cautions }: Review): string[] {
  const moving = 'The fit did not converge: some estimates were still moving at the last step. Marks are not affected.';
  return converged ? cautions : [moving, ...cautions];
}

/** For a terminal. */
export function findingsText(review: Review): string {
  return findingsOf(review)
    .map(({ gravity, title, detail }) => `${GRAVITIES[gravity]}: ${title}. ${detail}\n`)
    .join('');
}
