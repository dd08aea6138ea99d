// One HTML file that needs nothing else: findings, then each part's evidence, then method and settings.
import type { Basis } from '../../analysis/review/basis';
import type { Review } from '../../analysis/review/review';
import { counted } from '../format';
import { aside, heading, notice, paragraph, type SectionWriter } from './blocks';
import { GRAVITIES, PARTS, type Finding } from './finding';
import { cautionsOf, findingsOf } from './findings';
import { html, Html } from './html';
import styles from './report.css?raw';

const SECTIONS: SectionWriter[] = [];
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

export function writeReport(review: Review, basis: Basis, { title }: { title: string }): string {
  const sections = SECTIONS.map((write) => write(review, basis));
  return html`<!doctype html>
    <html lang="en" translate="no">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        ${new Html(`<style>${styles}</style>`)}
      </head>
      <body>
        <h1>${title}</h1>
        ${aside(`${counted(review.persons.length, 'student')}, ${counted(review.items.length, 'question')}`)}
        <h2>Findings</h2>
        ${findingsOf(review).map(findingBlock)} ${cautionsOf(review).map((caution) => notice(caution))}
        ${sections.map(
          ({ part, body }) =>
            html`<section id="${part}">
              <h2>${PARTS[part]}</h2>
              ${body}
            </section>`,
        )}
        <h2>Method</h2>
        ${sections.map(({ part, method }) => [heading(PARTS[part]), method.map((text) => paragraph(text))])}
      </body>
    </html>`.markup;
}

function findingBlock({ part, gravity, title, detail }: Finding): Html {
  return html`<div class="finding">
    <span class="badge ${gravity}">${GRAVITIES[gravity]}</span>
    <p><a href="#${part}">${title}.</a> ${detail}</p>
  </div>`;
}
