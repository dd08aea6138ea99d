import { cautions } from '../analysis/cautions';
import { overviewOf } from '../analysis/overview';
import { fitBasis, type Basis } from '../analysis/review/basis';
import { applyDecisions, type Decisions } from '../analysis/review/decisions';
import { questionPage, type QuestionPage } from '../analysis/review/questions/page';
import { reviewQuestions } from '../analysis/review/questions/questions';
import { personPage, type PersonPage } from '../analysis/review/responding/person-page';
import { reviewResponding, type Responding } from '../analysis/review/responding/responding';
import type { Review, ReviewOptions } from '../analysis/review/review';
import { standInsOf } from '../analysis/review/stand-ins';
import { rescoringOf } from '../analysis/review/students/grades';
import { reviewStudents } from '../analysis/review/students/students';
import { reviewTiming } from '../analysis/review/timing/timing';
import { rosterWith, type Dataset } from '../dataset/dataset';
import { REVIEW_TABLES } from '../report/review/files';
import type { Origin } from '../report/review/report';
import { checkSize } from './schedule';

export type ReviewFile = 'report.html' | keyof typeof REVIEW_TABLES;
export const REVIEW_FILES = ['report.html', ...Object.keys(REVIEW_TABLES)] as ReviewFile[];

/** The review of an exam under one set of decisions. It fits once, whatever the options and the pages asked for. */
export class Reviewer {
  /** With the extra time of the last review. */
  private basis: Basis;
  private readonly parts = new Map<string, { inputs: string; part: unknown }>();

  constructor(
    private readonly loaded: Dataset,
    private readonly decisions: Decisions,
    onSweep?: () => void,
    /** An earlier fit of the same responses. */
    fitted?: Basis,
  ) {
    const dataset = applyDecisions(loaded, decisions);
    checkSize(dataset);
    this.basis = fitted ?? fitBasis(dataset, onSweep);
  }

  review(options: ReviewOptions): Review {
    const dataset = { ...this.basis.dataset, roster: rosterWith(this.loaded, options.extraTime) };
    const basis = (this.basis = { ...this.basis, dataset });
    return {
      ...{ persons: dataset.persons, items: dataset.items, decisions: this.decisions, options },
      extraTime: dataset.roster.extraTime,
      standIns: this.kept('standIns', [], () => standInsOf(this.loaded)),
      converged: basis.converged,
      questions: this.kept('questions', [], () => reviewQuestions(basis)),
      overview: this.kept('overview', [], () => overviewOf(dataset)),
      timing: this.kept('timing', [options.extraTime, options.seed], () => reviewTiming(basis, options.seed)),
      responding: this.kept('responding', [options.suspectItems, options.extraTime], () =>
        reviewResponding(basis, options.suspectItems),
      ),
      cautions: this.kept('cautions', [], () => cautions(dataset, undefined, [...this.decisions.keys()])),
      students: this.kept('students', [options.passMark], () => reviewStudents(basis, options.passMark)),
      rescoring: this.kept('rescoring', [options.passMark], () =>
        this.decisions.size > 0 ? rescoringOf(this.loaded, dataset, options.passMark) : null,
      ),
    };
  }

  question(item: number): QuestionPage {
    return questionPage(this.basis, item);
  }

  /** Under the options of the last review. */
  personPage(person: number): PersonPage {
    return personPage(this.basis, this.parts.get('responding')!.part as Responding, person);
  }

  async file(name: ReviewFile, options: ReviewOptions, origin: Origin): Promise<string> {
    if (name !== 'report.html') return REVIEW_TABLES[name](this.review(options));
    const { writeReport } = await import('../report/review/report');
    const source = origin.hideIds ? this.disguised(options) : this;
    return writeReport(source.review(origin.hideIds ? { ...options, extraTime: [] } : options), source.basis, origin);
  }

  /** The same fit with stand-ins for the ids. Its parts are worked out afresh, so that none can pass an id on. */
  private disguised(options: ReviewOptions): Reviewer {
    const renamed = { persons: this.review(options).standIns, roster: this.basis.dataset.roster };
    const basis = { ...this.basis, dataset: { ...this.basis.dataset, ...renamed } };
    return new Reviewer({ ...this.loaded, ...renamed }, this.decisions, undefined, basis);
  }

  /** A part is worked out again only when its `inputs`, the options that it reads, have changed. */
  private kept<Part>(name: keyof Review, inputs: unknown[], make: () => Part): Part {
    const key = JSON.stringify(inputs);
    if (this.parts.get(name)?.inputs !== key) this.parts.set(name, { inputs: key, part: make() });
    return this.parts.get(name)!.part as Part;
  }
}
