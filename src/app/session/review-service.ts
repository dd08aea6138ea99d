import { proxy, wrap, type ProxyMarked } from 'comlink';
import type { Decisions } from '../../analysis/review/decisions';
import { Reviewer, type Reviewed } from '../../jobs/review';
import type { Session } from './session';

/** The exam comes straight from the session's worker, since copying a large one would hold up the page. */
export async function openReviewer(
  session: MessagePort,
  decisions: Decisions,
  earlier: Reviewed | null,
  onSweep: () => void,
): Promise<Reviewer & ProxyMarked> {
  const dataset = await wrap<Session>(session).dataset();
  session.close();
  return proxy(earlier ? Reviewer.resumed(dataset, earlier) : new Reviewer(dataset, decisions, onSweep));
}
