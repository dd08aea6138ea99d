import type { Highs } from 'highs';
import { explain, type Trial } from './clash';
import { circumstancesOf, describeForms, type Outcome } from './outcome';
import type { Pool } from './pool';
import { checkAgainst, problemOf, type Forms } from './problem';
import { checkRequest, type AssemblyRequest } from './request';
import { Search } from './search';

export interface AssemblyProgress {
  stage: 'search' | 'explain';
  done: number;
  /** Gives the best forms so far, or what is known of the clash. It is there when that has changed. */
  soFar?: () => Outcome;
}

export function assemble(
  highs: Highs,
  pool: Pool,
  request: AssemblyRequest,
  onProgress: (progress: AssemblyProgress) => void = () => {},
): Outcome {
  checkRequest(request);
  checkAgainst(pool, request);
  const problem = problemOf(pool, request);
  const circumstances = circumstancesOf(pool, problem, request);
  const search = new Search(highs, problem);
  const answer = (): Outcome => ({
    ...{ ...circumstances, ...describeForms(pool, problem, request, search.best!) },
    ...{ shareOfBound: search.shareOfBound, proved: search.proved },
  });
  let reported: Forms | null = null;
  for (const done of search.run()) {
    onProgress({ stage: 'search', done, ...(search.best !== reported && { soFar: answer }) });
    reported = search.best;
  }
  if (search.best) return answer();

  const clash = explain(pool, request, search.proved, trialOn(highs, pool), (soFar, done) =>
    onProgress({ stage: 'explain', done, soFar: () => ({ ...circumstances, clash: soFar }) }),
  );
  return { ...circumstances, clash };
}

/** A trial ends at its first forms. */
function trialOn(highs: Highs, pool: Pool): Trial {
  return (request, quick) => {
    const search = new Search(highs, problemOf(pool, request));
    const steps = search.run(quick);
    while (!search.best && !steps.next().done);
    return search.best ? 'found' : search.proved ? 'impossible' : 'unknown';
  };
}
