import { createEndpoint, proxy, transfer, type ProxyMarked, type Remote } from 'comlink';
import type { Decisions } from '../../analysis/review/decisions';
import type { Session } from './session';
import { startWorker, type Started } from './start-worker';

export interface FittingWorker<Job> extends Started<Job> {
  decisions: Decisions;
  /** Resolves when the fit and every call so far have ended, well or not. */
  idle(): Promise<unknown>;
}

type Opener = (session: MessagePort, decisions: Decisions, onSweep: () => void) => Promise<ProxyMarked>;

/** Starts a worker whose `open` fits the session's exam under these decisions. Calls wait for the fit. */
export function startFitting<Job>(
  script: string,
  session: Started<Session>,
  decisions: Decisions,
  onSweep = (): void => {},
): FittingWorker<Job> {
  const { call, terminate } = startWorker<{ open: Opener }>(script);
  const opening = session
    .call((remote) => remote[createEndpoint]())
    .then((port) => call((remote) => remote.open(transfer(port, [port]), decisions, proxy(onSweep))));
  let last = Promise.allSettled<unknown[]>([opening]);
  return {
    ...{ decisions, terminate, idle: () => last },
    call(work) {
      const answer = opening.then((job) => call(() => work(job as unknown as Remote<Job>)));
      last = Promise.allSettled([answer]);
      return answer;
    },
  };
}
