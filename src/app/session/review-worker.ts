import { createEndpoint, proxy, transfer } from 'comlink';
import reviewScript from '../../../workers/review?worker&url';
import type { Decisions } from '../../analysis/review/decisions';
import type { Reviewer } from '../../jobs/review';
import type { openReviewer } from './review-service';
import type { Session } from './session';
import { startWorker, type Started } from './start-worker';

export interface ReviewWorker extends Started<Reviewer> {
  decisions: Decisions;
  /** Resolves when the fit and every call so far have ended, well or not. */
  idle(): Promise<unknown>;
}

/** Starts a worker that fits the session's exam under these decisions. Calls wait for the fit. */
export function startReviewer(session: Started<Session>, decisions: Decisions, onSweep: () => void): ReviewWorker {
  const { call, terminate } = startWorker<{ openReviewer: typeof openReviewer }>(reviewScript);
  const opening = session
    .call((remote) => remote[createEndpoint]())
    .then((port) => call((remote) => remote.openReviewer(transfer(port, [port]), decisions, proxy(onSweep))));
  let last = Promise.allSettled<unknown[]>([opening]);
  return {
    ...{ decisions, terminate, idle: () => last },
    call(work) {
      const answer = opening.then((reviewer) => call(() => work(reviewer)));
      last = Promise.allSettled([answer]);
      return answer;
    },
  };
}
