import { createEndpoint, proxy, transfer, type Remote } from 'comlink';
import reviewScript from '../../../workers/review?worker&url';
import type { Decision, Decisions } from '../../analysis/review/decisions';
import { NO_OPTIONS, type Review, type ReviewOptions } from '../../analysis/review/review';
import { messageOf } from '../../dataset/input-error';
import type { Reviewer } from '../../jobs/review';
import type { Finding, PartName } from '../../report/review/finding';
import type { openReviewer } from '../session/review-service';
import type { Session } from '../session/session';
import { startWorker, type Started } from '../session/start-worker';

/** A worker that has fitted the exam under one set of decisions. */
interface Fitted extends Started<Reviewer> {
  decisions: Decisions;
}

/** The Review step: what the user has decided, and the review that follows from it. */
export class ReviewState {
  decisions = $state.raw<Decisions>(new Map());
  options = $state.raw<ReviewOptions>({ ...NO_OPTIONS, seed: 1 });
  /** The last one finished. It stays on show while a newer one is worked out. */
  result = $state.raw<Review | null>(null);
  error = $state<string | null>(null);
  working = $state(false);
  /** The fit's sweeps so far. */
  sweeps = $state(0);

  tab = $state<PartName | 'summary'>('summary');
  /** The item and the person whose pages are open. */
  item = $state<number | null>(null);
  person = $state<number | null>(null);

  /** The worker behind `result`. It answers for the open pages until its successor is ready. */
  private fitted: Fitted | null = null;
  private latest = new AbortController();

  constructor(private readonly session: Started<Session>) {}

  /** A null decision undoes the item's. */
  decide(item: string, decision: Decision | null): void {
    const others = [...this.decisions].filter(([id]) => id !== item);
    this.decisions = new Map(decision ? [...others, [item, $state.snapshot(decision)]] : others);
    void this.refresh();
  }

  set(options: Partial<ReviewOptions>): void {
    this.options = { ...this.options, ...$state.snapshot(options) };
    void this.refresh();
  }

  /** Opens a part's tab, and in it an item's or a person's page. */
  show({ part, item, person }: Pick<Finding, 'part' | 'item' | 'person'>): void {
    [this.tab, this.item, this.person] = [part, item ?? this.item, person ?? this.person];
  }

  /** Asks the worker behind `result`. In a `$derived`, it asks again whenever the result changes. */
  ask<Answer>(question: (reviewer: Remote<Reviewer>) => Promise<Answer>): Promise<Answer> {
    void this.result;
    return this.fitted!.call(question);
  }

  stop(): void {
    this.latest.abort();
    this.working = false;
  }

  /** Brings the result up to date. A later call overtakes an earlier one. */
  async refresh(): Promise<void> {
    this.stop();
    const { signal } = (this.latest = new AbortController());
    const { decisions, options } = this;
    [this.working, this.error, this.sweeps] = [true, null, 0];
    try {
      const fitted = this.fitted?.decisions === decisions ? this.fitted : await this.fit(decisions, signal);
      const result = await fitted.call((reviewer) => reviewer.review(options));
      signal.throwIfAborted();
      if (fitted !== this.fitted) this.fitted?.terminate();
      [this.fitted, this.result] = [fitted, result];
    } catch (error) {
      if (!signal.aborted) this.error = messageOf(error);
    }
    if (!signal.aborted) this.working = false;
  }

  /** For other files. */
  reset(): void {
    this.stop();
    this.fitted?.terminate();
    this.fitted = this.result = this.error = this.item = this.person = null;
    [this.decisions, this.options, this.tab] = [new Map(), { ...NO_OPTIONS, seed: 1 }, 'summary'];
  }

  private async fit(decisions: Decisions, signal: AbortSignal): Promise<Fitted> {
    const { call, terminate } = startWorker<{ openReviewer: typeof openReviewer }>(reviewScript);
    signal.addEventListener('abort', () => this.fitted?.terminate === terminate || terminate());
    const port = await this.session.call((session) => session[createEndpoint]());
    const onSweep = proxy(() => void this.sweeps++);
    const reviewer = await call((remote) => remote.openReviewer(transfer(port, [port]), decisions, onSweep));
    return { decisions, terminate, call: (work) => call(() => work(reviewer)) };
  }
}
