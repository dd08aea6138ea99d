// Every feature through the page, in one visit, so that its memory holds all that went before.
import { DEFAULT_MODEL, MODEL_NAMES, MODELS, type ModelName } from '../../src/models/catalogue';
import type { ExamFiles } from './exams';
import type { Plan } from './features';
import type { Measured, Recorder } from './table';
import type { TimedPage } from './timed-page';

export class Journey {
  constructor(
    private readonly timed: TimedPage,
    private readonly record: Recorder,
  ) {}

  async through(files: ExamFiles, { features, compared }: Plan, items: number): Promise<void> {
    await this.read([files.responses, files.items, files.persons]);
    for (const feature of features)
      if (feature === 'review') await this.review().then(() => this.decide());
      else if (feature === 'score') await this.score(files.responses, features.includes(DEFAULT_MODEL));
      else if (feature === 'forecast') await this.forecast(files.questions);
      else if (feature === 'assemble') await this.assemble().then(() => this.assembleMany(items));
      else if (feature === 'compare') await this.compare(compared);
      else if (feature === 'project') await this.saveAndOpen(features.includes('review'));
      // Its training is also the evaluation, and it predicts no pairs.
      else if (feature in MODELS) await this.train(feature as ModelName);
  }

  async read(paths: string[]): Promise<void> {
    const { page, url } = this.timed;
    this.record('Page: first screen', await this.timed.time(() => page.goto(url)));
    const input = page.locator('main input[type=file]').first();
    await this.step('read', 'What was understood', () => input.setInputFiles(paths));
  }

  async review(): Promise<void> {
    await this.step('review', 'Review', () => this.timed.goTo('Review'));
    await this.browse('review', 'Review');
    await this.step('report', 'Review', () => this.timed.download('Report'));
    await this.timed.page.getByLabel('No student ids in the report').check();
    await this.step('report without ids', 'Review', () => this.timed.download('Report'));
    await this.step('review’s students as CSV', 'Review', () => this.timed.download('Students CSV'));
  }

  /** Six fits: one to all the responses, and five folds. */
  async train(model: ModelName, prepare?: () => Promise<void>): Promise<void> {
    const { label } = MODELS[model];
    await this.timed.goTo('Train');
    await this.timed.page.getByRole('radio', { name: label, exact: true }).check();
    await prepare?.();
    await this.step(`train ${label}`, 'Results', () => this.timed.press('Start training'));
    if (model === DEFAULT_MODEL) await this.browse('results', 'Results');
  }

  async assemble(): Promise<void> {
    await this.timed.goTo('Forms');
    await this.step('assemble', /^\d+ forms of/, () => this.timed.press('Assemble'));
  }

  /** As many forms of ten as half the questions fill. */
  private async assembleMany(items: number): Promise<void> {
    const { timed } = this;
    if (items < 2 * 2 * 10) return;
    await timed.press('Change the request');
    await timed.page.getByLabel('Forms', { exact: true }).fill(String(items / (2 * 10)));
    await timed.page.getByLabel('Questions each').fill('10');
    await this.step('assemble again, a form for every 20 questions', /^\d+ forms of/, () => timed.press('Assemble'));
  }

  /** The project holds all that the visit has made. It is opened after a reload. */
  private async saveAndOpen(reviewed: boolean): Promise<void> {
    const { timed } = this;
    let path = '';
    this.record('Page: save', await timed.time(async () => (path = await timed.download('Save project'))));
    await timed.page.reload();
    const opening = () =>
      timed.choose('Open project', path).then(() => timed.page.getByText('Saved', { exact: true }).waitFor());
    this.record('Page: open', await timed.time(opening));
    if (!reviewed) return;
    await timed.goTo('Review');
    await this.step('report, after opening', 'Review', () => timed.download('Report'));
  }

  private async decide(): Promise<void> {
    const { timed } = this;
    const passMark = timed.page.getByLabel('Pass mark', { exact: false }).first();
    await this.step('new pass mark', 'Review', () => passMark.fill('60').then(() => passMark.blur()));
    await timed.page.getByText('Do you suspect that some questions got out?').click();
    await timed.page.getByLabel('Suspect questions').fill('Q1, Q4, Q5, Q6, Q7');
    await this.step('new suspect set', 'Review', () => timed.press('Test them'));
    await timed.page.getByRole('tab', { name: 'Questions' }).click();
    await this.step('drop a question', 'Review', () => timed.press('Drop'));
  }

  private async score(responses: string, trained: boolean): Promise<void> {
    if (!trained) await this.train(DEFAULT_MODEL);
    await this.timed.press('New students');
    await this.step('score', /^Scores for/, () => this.timed.choose('Choose responses', responses));
  }

  private async forecast(questions: string): Promise<void> {
    await this.timed.goTo('New questions');
    await this.timed.choose('Choose a file', questions);
    await this.step('forecast', 'Forecasts', () => this.timed.press('Forecast'));
    await this.useTables('forecasts');
  }

  private async compare(models: ModelName[]): Promise<void> {
    await this.timed.goTo('Compare');
    for (const model of MODEL_NAMES)
      await this.timed.page
        .getByRole('checkbox', { name: MODELS[model].label, exact: true })
        .setChecked(models.includes(model));
    await this.step(`compare ${models.length} models`, 'Comparison', () => this.timed.press('Start comparison'));
    await this.browse('comparison', 'Comparison');
  }

  private async step(what: string, heading: string | RegExp, action: () => Promise<unknown>): Promise<void> {
    this.record(`Page: ${what}`, await this.timed.time(() => action().then(() => this.timed.reach(heading))));
  }

  /** Draws every tab, and uses its tables. */
  private async browse(what: string, tabs: string): Promise<void> {
    const [drawing, using]: Measured[][] = [[], []];
    for (const tab of await this.timed.page.getByRole('tablist', { name: tabs }).getByRole('tab').all()) {
      drawing.push(await this.timed.time(() => tab.click()));
      using.push(...(await this.tableActions()));
    }
    this.recordWorst(`${what}, slowest tab`, drawing);
    this.recordWorst(`${what}, slowest sort, search or choice`, using);
  }

  private async useTables(what: string): Promise<void> {
    this.recordWorst(`${what}, slowest sort, search or choice`, await this.tableActions());
  }

  /** Sorts by every column, searches, and chooses a row, which draws its charts. */
  private async tableActions(): Promise<Measured[]> {
    const { page } = this.timed;
    const actions = (await page.locator('thead button').all()).map((heading) => () => heading.click());
    for (const search of await page.getByRole('searchbox').all())
      actions.push(...['1', ''].map((text) => () => search.fill(text)));
    const row = page.locator('tbody th button').first();
    if (await row.count()) actions.push(() => row.click());
    const measured: Measured[] = [];
    for (const action of actions) measured.push(await this.timed.time(action));
    return measured;
  }

  private recordWorst(what: string, all: Measured[]): void {
    const worst = (figure: keyof Measured): number => Math.max(...all.map((measured) => measured[figure]!));
    if (all.length > 0)
      this.record(`Page: ${what}`, {
        seconds: worst('seconds'),
        bytes: worst('bytes'),
        longestTask: worst('longestTask'),
      });
  }
}
