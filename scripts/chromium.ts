// The real browser that the tests and the benchmark drive.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser, type Locator, type Page } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
/** Without a GPU, the first gives a software WebGPU adapter. The others keep Chromium itself off the network. */
const FLAGS = ['--enable-unsafe-webgpu', '--disable-quic', '--disable-sync', '--disable-component-update'];

export function launchChromium(): Promise<Browser> {
  const onPath = NAMES.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error('Chromium was not found. Install it, or set CHROMIUM to its executable.');
  return chromium.launch({ executablePath, args: FLAGS });
}

/** A button or a tab. */
export function controlNamed(page: Page, name: string): Locator {
  return page.getByRole('button', { name, exact: true }).or(page.getByRole('tab', { name, exact: true }));
}
