import { expect, test } from 'vitest';
import { simulatedExam } from '../../scripts/simulated-exam';
import { SITE } from '../support/mock-network';
import { examFiles, visit } from '../support/visit';

const ELSEWHERE = 'https://elsewhere.example/';
const FORMATTED = `<h1>Rows</h1><p>Is <em>x</em><sup>2</sup> \\(a &lt;<br>b\\)?</p><ul><li>One</li></ul>
  <table><tr><td colspan="2">$\\pi$</td></tr></table><pre><code>$a = $b;</code></pre>`;
const INTRUSIVE = `<html><head><base href="${ELSEWHERE}"><link rel="stylesheet" href="${ELSEWHERE}a.css">
  <meta http-equiv="refresh" content="0;url=${ELSEWHERE}"><style>@import "${ELSEWHERE}b.css"; main { display: none }</style></head>
  <p id="x" class="card" style="background: url(${ELSEWHERE}c.png)" onclick="document.title = 'ran'">See
  <a href="${ELSEWHERE}">this</a> <img src="${ELSEWHERE}d.png" srcset="own.png 2x" alt="a graph" onerror="document.title = 'ran'"></p>
  <script>document.title = 'ran'</script><iframe src="${ELSEWHERE}"></iframe><video poster="own.png"></video>
  <svg><image href="${ELSEWHERE}e.png"/></svg><form action="${ELSEWHERE}"><input type="image" src="own.png"></form></html>`;
const PLAIN = 'x < 3 and y > 2, a<b, List<String>, R&D';
const TEXTS = [FORMATTED, INTRUSIVE, PLAIN, `<b>Mixed</b> ${PLAIN} $a<b>c$`];

test('item text keeps its formatting and its signs, and can load, run and restyle nothing', async () => {
  const { page, network, drop, press, pick, results } = await visit();
  await page.evaluate(() => {
    window.blocked = [];
    document.addEventListener('securitypolicyviolation', ({ blockedURI }) => window.blocked.push(blockedURI));
  });
  const complaints = [];
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  await drop(examFiles(simulatedExam({ persons: 30, items: 8 }).exam, (item) => TEXTS[item] ?? `Question ${item}`));

  const previews = page.locator('.item-text');
  await previews.nth(0).locator('.katex').nth(1).waitFor();
  expect(await previews.locator('p, table, ul, pre, br').count()).toBe(0);
  expect(await previews.nth(2).innerText()).toBe(PLAIN);
  expect(await previews.nth(3).innerText()).toContain(`Mixed ${PLAIN}`);
  expect(await previews.nth(3).locator('annotation').textContent()).toBe('a<b>c');

  await press('Train a model');
  await pick('2PL');
  await press('Start training');
  await results();
  await press('Questions');
  const shown = page.getByRole('region', { name: 'Selected question' }).locator('.item-text');
  await shown.locator('td[colspan="2"] .katex').waitFor();
  expect(await shown.locator('annotation').allTextContents()).toEqual(['a < b', '\\pi']);
  expect(await shown.locator('h1, em, sup, li, pre').allInnerTexts()).toEqual(['x', '2', 'One', '$a = $b;']);

  await press('i1');
  await shown.getByText('Image: a graph').waitFor();
  expect((await shown.innerHTML()).replace(/\s+/g, ' ').trim()).toBe(
    '<p>See this <span class="image">Image: a graph</span></p>',
  );
  expect(await page.title()).not.toBe('ran');
  expect([...complaints, ...(await page.evaluate(() => window.blocked))]).toEqual([]);
  const urls = network.requests.map(({ url }) => url);
  expect(urls.filter((url) => !url.startsWith(SITE) || url.includes('own.png'))).toEqual([]);
});
