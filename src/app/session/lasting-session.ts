import type { Remote } from 'comlink';
import type { Held, Session } from './session';
import { startWorker, type Started } from './start-worker';

interface Life {
  worker: Started<Session>;
  ready: Promise<void>;
}

/** The session's worker. After a crash, the next call starts another, which takes over from what the page holds. */
export class LastingSession {
  held: Held | null = null;
  private current: Life | null = null;
  /** The one that last read an exam. */
  private staging: Life | null = null;

  constructor(
    private readonly script: string,
    private readonly onCrash: (error: Error) => void,
  ) {}

  async call<Result>(work: (session: Remote<Session>) => Promise<Result>): Promise<Result> {
    const { worker, ready } = (this.current ??= this.start());
    await ready;
    return worker.call(work);
  }

  /** For a call that reads an exam, which then waits for `settle`. */
  stage<Result>(work: (session: Remote<Session>) => Promise<Result>): Promise<Result> {
    this.staging = this.current ??= this.start();
    return this.call(work);
  }

  /** With `held`, every later call finds the staged exam. Without, that is let go. */
  settle(held?: Held): void {
    const { current, staging } = this;
    [this.held, this.staging] = [held ?? this.held, null];
    // A crash is reported by itself.
    if (current && current === staging) this.call((session) => session.settle(!!held)).catch(() => {});
    else if (held) {
      current?.worker.terminate();
      this.current = null;
    }
  }

  private start(): Life {
    const { held } = this;
    const worker = startWorker<Session>(this.script, undefined, (error) => {
      this.current = null;
      this.onCrash(error);
    });
    const ready = worker.call(async (session) => void (held && (await session.takeOver(held))));
    ready.catch(() => {
      worker.terminate();
      if (this.current?.worker === worker) this.current = null;
    });
    return { worker, ready };
  }
}
