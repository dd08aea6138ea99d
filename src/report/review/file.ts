import { html, Html, type Content } from './html';
import styles from './report.css?raw';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/** One HTML file that loads nothing and runs nothing. */
export function htmlFile(title: string, body: Content, moreStyles = ''): string {
  return html`<!doctype html>
    <html lang="en" translate="no">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        ${new Html(`<style>${styles}${moreStyles}</style>`)}
      </head>
      <body>
        <main>${body}</main>
      </body>
    </html>`.markup;
}
