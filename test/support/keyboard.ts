import { expect } from 'vitest';
import { controlNamed } from '../../scripts/chromium';

const MOST_KEYS = 120;

/** The key that brings the focus nearer to `target`, or none once it is there. */
function keyTowards(target) {
  const held = document.activeElement;
  if (held === target) return null;
  const group = (element) =>
    element.role === 'tab' ? element.parentElement : element.type === 'radio' && element.name;
  const ahead = held.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
  if (group(target) && group(target) === group(held)) return ahead ? 'ArrowRight' : 'ArrowLeft';
  return ahead ? 'Tab' : 'Shift+Tab';
}

/** What has the focus, in words, and whether a user can see that. */
function focusNow() {
  const held = document.activeElement;
  const { top, bottom, left, right } = held.getBoundingClientRect();
  const inSight = bottom > 0 && top < innerHeight && right > 0 && left < innerWidth;
  const ring = getComputedStyle(held).outlineStyle !== 'none';
  return {
    text: held === document.body ? 'nothing' : (held.ariaLabel ?? held.innerText.trim()),
    seen: inSight && ring,
  };
}

/** A user with no mouse, who never calls `focus()` either. */
export function keyboardOn({ page, nextDownload }) {
  async function reach(locator) {
    const target = await locator.elementHandle();
    await target.waitForElementState('enabled');
    for (let keys = 0, key; (key = await target.evaluate(keyTowards)); keys++) {
      expect(keys, `keys to reach ${locator}`).toBeLessThan(MOST_KEYS);
      await page.keyboard.press(key);
    }
    expect(await page.evaluate(focusNow), `focus on ${locator}`).toMatchObject({ seen: true });
  }

  async function press(control) {
    await reach(typeof control === 'string' ? controlNamed(page, control).first() : control);
    await page.keyboard.press('Enter');
  }

  return {
    reach,
    press,
    landsOn: (text) =>
      expect
        .poll(() => page.evaluate(focusNow), { timeout: 90_000 })
        .toEqual({ text: expect.stringMatching(text), seen: true }),

    async type(field, text) {
      await reach(field);
      await page.keyboard.press('ControlOrMeta+a');
      await page.keyboard.type(text);
    },

    async choose(label, files) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(label)]);
      await chooser.setFiles(files);
    },

    download: async (label) => (await Promise.all([nextDownload(), press(label)]))[0],
  };
}
