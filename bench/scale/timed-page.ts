// The built page in Chromium, with a stopwatch. Memory is read from Linux's /proc.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { controlNamed, launchChromium } from '../../scripts/chromium';
import { serveFolder } from '../../src/cli/serve';
import type { Measured } from './table';

/** Browsers report only tasks of 50 ms or more. */
const WATCH_TASKS = `tasks = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: 'longtask' })`;
/** Sorts and charts go on in timers, so the page is done when several timers in a row are on time. */
const DRAWN = `(async () => {
  await new Promise(requestAnimationFrame);
  for (let onTime = 0; onTime < 5; ) {
    const asked = performance.now();
    await new Promise((resume) => setTimeout(resume));
    onTime = performance.now() - asked < 6 ? onTime + 1 : 0;
  }
})()`;

export class TimedPage {
  private constructor(
    private readonly browser: Browser,
    readonly page: Page,
    readonly url: string,
  ) {}

  /** With `cores`, the page and its workers are told that the machine has so many. */
  static async visit(journey: (timed: TimedPage) => Promise<void>, cores?: number): Promise<void> {
    const { server, url } = await serveFolder(join(import.meta.dirname, '../../dist/page'), 0);
    const browser = await launchChromium();
    try {
      const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
      page.setDefaultTimeout(3_600_000);
      page.on('dialog', (dialog) => void dialog.accept());
      const devTools = await page.context().newCDPSession(page);
      if (cores) await devTools.send('Emulation.setHardwareConcurrencyOverride', { hardwareConcurrency: cores });
      await page.addInitScript(WATCH_TASKS);
      await journey(new TimedPage(browser, page, url));
    } finally {
      await browser.close();
      server.close();
    }
  }

  /** Until `action` has ended and the page has been drawn. */
  async time(action: () => Promise<unknown>): Promise<Measured> {
    // This starts each process's peak again from what it holds now.
    for (const folder of await this.renderers()) writeFileSync(`${folder}/clear_refs`, '5');
    const started = performance.now();
    await action();
    await this.page.evaluate(DRAWN);
    const seconds = (performance.now() - started) / 1000;
    const peaks = (await this.renderers()).map((folder) =>
      Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`${folder}/status`, 'utf8'))![1]),
    );
    const longestTask = await this.page.evaluate<number>('Math.max(0, ...tasks.splice(0))');
    return { seconds, bytes: 1024 * Math.max(...peaks), longestTask };
  }

  press(name: string): Promise<void> {
    return controlNamed(this.page, name).last().click();
  }

  goTo(step: string): Promise<void> {
    return this.page.getByRole('navigation', { name: 'Steps' }).getByRole('button', { name: step }).click();
  }

  /** Waits for the heading, and for whatever can be stopped to end. An alert is an error. */
  async reach(heading: string | RegExp): Promise<void> {
    const alert = this.page.getByRole('alert');
    await this.page.getByRole('heading', { name: heading, exact: true }).or(alert).first().waitFor();
    await this.page.getByRole('button', { name: 'Stop', exact: true }).waitFor({ state: 'detached' });
    if (await alert.count()) throw new Error(await alert.first().innerText());
  }

  async choose(button: string, path: string): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.press(button)]);
    await chooser.setFiles(path);
  }

  /** Returns the file's path. */
  async download(button: string): Promise<string> {
    const [file] = await Promise.all([this.page.waitForEvent('download'), this.press(button)]);
    return file.path();
  }

  /** The page and all its workers are in one of these. The rest are Chromium's own. */
  private async renderers(): Promise<string[]> {
    const devTools = await this.browser.newBrowserCDPSession();
    const { processInfo } = await devTools.send('SystemInfo.getProcessInfo');
    await devTools.detach();
    return processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => `/proc/${id}`);
  }
}
