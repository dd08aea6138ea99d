// Markup can be made only by the `html` tag, which escapes whatever is put into it. So a user's text stays text.
import { escapeHtml } from '../../text/html';

export class Html {
  /** Only for markup that a library has written and escaped. */
  constructor(readonly markup: string) {}
}

/** Nothing is written for `false`, `null` and `undefined`, so that `condition && block` works. */
export type Content = Html | string | number | false | null | undefined | Content[];

export function html(fixed: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(String.raw({ raw: fixed }, ...contents.map(markupOf)));
}

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(markupOf).join('');
  return content === false ? '' : escapeHtml(String(content ?? ''));
}
