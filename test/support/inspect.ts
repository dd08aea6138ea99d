// What an audience and a screen reader need of any screen.
import axe from 'axe-core';
import { expect } from 'vitest';

/** Projectors, and then the middle one at 150% and the smallest at 200% zoom. */
const WINDOWS = [
  [1024, 768],
  [1920, 1080],
  [853, 480],
  [512, 384],
  [1280, 720],
];

async function violations(page, options) {
  const { violations } = await page.evaluate(
    (options) => window.axe.run({ resultTypes: ['violations'], ...options }),
    options,
  );
  return violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}

/** Text that is tiny, crowded, cut off, or outside its card or the window, once the charts have been drawn again. */
async function layoutFaults() {
  for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
  const { clientWidth, scrollWidth } = document.documentElement;
  const faults = scrollWidth > clientWidth ? ['the page scrolls sideways'] : [];
  for (const element of document.querySelectorAll('body *:not(.katex *, .spoken, .skip, option)')) {
    const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    if (!hasText || !element.checkVisibility()) continue;
    const size = parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
    if (size < 12.5) faults.push(`small: ${element.textContent}`);
    const card = element.parentElement.closest('.scroll, .card');
    if (!card?.matches('.card') || element.closest('.clipped')) continue;
    const [own, around] = [element, card].map((box) => box.getBoundingClientRect());
    if (own.left < around.left || own.right > around.right) faults.push(`outside its card: ${element.textContent}`);
  }
  for (const box of innerWidth >= 1024 ? document.querySelectorAll('.scroll') : [])
    if (box.scrollWidth > box.clientWidth) faults.push(`cut off: ${box.innerText.slice(0, 40)}`);
  for (const axis of document.querySelectorAll('[aria-label$="tick label"]')) {
    const boxes = [...axis.querySelectorAll('text')].map((label) => label.getBoundingClientRect());
    const overlap = (a, b) => a.left < b.right && b.left < a.right && Math.abs(a.top - b.top) < 0.75 * a.height;
    if (boxes.some((box, at) => at > 0 && overlap(box, boxes[at - 1]))) faults.push(`crowded: ${axis.textContent}`);
  }
  return faults;
}

/** No axe-core finding of any gravity. Only contrast can differ between the themes. */
export async function expectAccessible(page, name) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  await page.emulateMedia({ colorScheme: 'dark' });
  expect.soft(await violations(page, { runOnly: ['color-contrast'] }), `${name}, dark`).toEqual([]);
  await page.emulateMedia({ colorScheme: 'light' });
  expect.soft(await violations(page, { rules: { 'target-size': { enabled: true } } }), name).toEqual([]);
}

export async function expectPresentable(page, name) {
  for (const [width, height] of WINDOWS) {
    await page.setViewportSize({ width, height });
    expect.soft(await page.evaluate(layoutFaults), `${name}, at ${width} × ${height}`).toEqual([]);
  }
  await expectAccessible(page, name);
}
