// Tells HTML from text that only looks like it, such as `a<b` or `List<String>`, which a parser alone would swallow.
import { findFormulas, type Span } from './formulas';

const words = (list: string): string[] => list.trim().split(/\s+/);

/** These start a line. */
export const BLOCK_ELEMENTS = words(`address article aside blockquote br caption center dd details div dl dt figcaption
  figure footer h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table tbody td tfoot th thead tr ul`);
export const INLINE_ELEMENTS = words('b code del em i ins kbd mark q rp rt ruby s samp small strong sub sup tt u var');
export const MATH_ELEMENTS = words(`math mfrac mi mn mo mover mroot mrow mspace msqrt mstyle msub msubsup msup mtable
  mtd mtext mtr munder munderover`);
/** Their contents are no part of the question. */
export const UNSHOWN_ELEMENTS = words('annotation audio head iframe noscript object script style svg template video');

const VOID_ELEMENTS = new Set(words('area base br col embed hr img input link meta source track wbr'));
const OFTEN_UNCLOSED = new Set(words('body dd dt html li option p td th tr'));
const ELEMENTS = new Set([
  ...[BLOCK_ELEMENTS, INLINE_ELEMENTS, MATH_ELEMENTS, UNSHOWN_ELEMENTS].flat(),
  ...VOID_ELEMENTS,
  ...OFTEN_UNCLOSED,
  ...words('a abbr big button cite colgroup font form label nobr o:p picture select semantics span strike textarea'),
]);

/** The first attribute needs a value, or must be one that has none, so that `a<b and c>d` is no tag. */
const ATTRIBUTES =
  /\s+(?:[\w:-]+\s*=|(?:allowfullscreen|async|border|controls|defer|hidden|nowrap|open|scoped|selected)\b)(?:"[^"]*"|'[^']*'|[^<>"'])*/;
const TAG = new RegExp(`<!--[^]*?-->|<!doctype html[^<>]*>|<(/?)([a-z][a-z\\d:]*)(${ATTRIBUTES.source}|\\s*/?)>`, 'gi');
/** An ampersand that starts no entity, as in `R&D` or `a&copy`. */
const BARE_AMPERSAND = /&(?!#?\w+;)/g;

interface Tag extends Span {
  /** Empty for a comment or a doctype. */
  name: string;
  closes: boolean;
  /** Whether it could hardly be anything but HTML. */
  certain: boolean;
}

/** The text as HTML in which every `<` starts a tag, and whether there is any. */
export function asHtml(text: string): { html: string; hasTags: boolean } {
  const tags = findTags(text);
  const escaped = (start: number, end?: number): string =>
    text.slice(start, end).replace(BARE_AMPERSAND, '&amp;').replaceAll('<', '&lt;');
  const pieces = tags.map(({ start, end }, at) => escaped(tags[at - 1]?.end ?? 0, start) + text.slice(start, end));
  return { html: pieces.join('') + escaped(tags.at(-1)?.end ?? 0), hasTags: tags.length > 0 };
}

export function hasMarkup(text: string): boolean {
  return /&#?\w+;/.test(text) || findTags(text).length > 0;
}

function findTags(text: string): Tag[] {
  if (!text.includes('<')) return [];
  const tags = candidates(text);
  const unclosed = new Map([...new Set(tags.map(({ name }) => name))].map((name): [string, Tag[]] => [name, []]));
  for (const tag of tags) {
    if (!tag.closes) unclosed.get(tag.name)!.push(tag);
    const opening = tag.closes && unclosed.get(tag.name)!.pop();
    if (opening) opening.certain = tag.certain = true;
  }
  if (!tags.some(({ certain }) => certain)) return [];
  return tags.filter(({ name, closes, certain }) => certain || closes || name === '' || OFTEN_UNCLOSED.has(name));
}

function candidates(text: string): Tag[] {
  // Two dollar signs with a closing tag between them are not one formula.
  const formulas = findFormulas(text).filter(({ latex }) => !latex.includes('</'));
  return Array.from(text.matchAll(TAG)).flatMap(({ 0: whole, 1: slash, 2: written = '', 3: attributes, index }) => {
    const name = written.toLowerCase();
    if (name && !ELEMENTS.has(name)) return [];
    if (name !== 'br' && formulas.some(({ start, end }) => start < index && index < end)) return [];
    // `List<Link>` is a type.
    const alone = VOID_ELEMENTS.has(name) && (name === 'br' || name === 'hr' || attributes.includes('='));
    const opensText = index === 0 && OFTEN_UNCLOSED.has(name);
    const certain = !slash && (alone || opensText || /=\s*["']/.test(attributes ?? ''));
    return { start: index, end: index + whole.length, name, closes: !!slash, certain };
  });
}

/** For text, and for an attribute in quotes. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
