import type { Fitter } from './fit-task';

export interface OpenFitter {
  fitter: Fitter;
  close(): void;
}

/** Lends fitters to tasks, first come first served. They are opened as needed, up to `lanes` of them. */
export class Pool {
  private readonly opened: OpenFitter[] = [];
  private readonly idle: Fitter[] = [];
  private readonly waiting: ((fitter: Fitter) => void)[] = [];

  constructor(
    private readonly open: () => OpenFitter,
    public lanes: number,
  ) {}

  /** `work` should build its task only when called, so that waiting tasks hold no copy of the data. */
  async run<Result>(work: (fitter: Fitter) => Promise<Result>): Promise<Result> {
    if (this.idle.length === 0 && this.opened.length < this.lanes) {
      this.opened.push(this.open());
      this.idle.push(this.opened.at(-1)!.fitter);
    }
    const fitter = this.idle.pop() ?? (await new Promise<Fitter>((resolve) => this.waiting.push(resolve)));
    const result = await work(fitter);
    // A failure ends the whole job, so its fitter is not passed on.
    const next = this.waiting.shift();
    if (next) next(fitter);
    else this.idle.push(fitter);
    return result;
  }

  /** From now on, all of `lanes` tasks share the first fitter. Call it while no task runs. */
  stack(lanes: number): void {
    if (this.opened.length === 0) this.opened.push(this.open());
    for (const { close } of this.opened.splice(1)) close();
    this.idle.splice(0, Infinity, ...Array<Fitter>(lanes).fill(this.opened[0].fitter));
    this.lanes = 1;
  }

  close(): void {
    for (const { close } of this.opened) close();
  }
}
