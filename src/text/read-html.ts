import { Parser } from 'htmlparser2';
import { UNSHOWN_ELEMENTS } from './html';

export interface HtmlReader {
  open(name: string, attributes: Record<string, string>): void;
  close(name: string): void;
  /** With its entities decoded. */
  text(piece: string): void;
  image(alt: string): void;
}

/** Tells the reader, in order, what a student would see of the HTML. It needs no DOM. */
export function readHtml(html: string, reader: HtmlReader): void {
  let unshown = 0;
  new Parser({
    onopentag(name, attributes) {
      if (UNSHOWN_ELEMENTS.includes(name)) unshown++;
      if (unshown > 0) return;
      if (name !== 'img') return reader.open(name, attributes);
      // Canvas writes formulas as images that carry their LaTeX.
      const { alt = '', 'data-equation-content': latex } = attributes;
      if (latex) reader.text(`\\(${latex}\\)`);
      else reader.image(alt.trim());
    },
    onclosetag(name) {
      if (unshown === 0 && name !== 'img') reader.close(name);
      if (UNSHOWN_ELEMENTS.includes(name)) unshown--;
    },
    ontext(piece) {
      if (unshown === 0) reader.text(piece);
    },
  }).end(html);
}
