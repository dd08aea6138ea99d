// Who has extra time, from a column of yes and no, of percentages, of factors or of minutes.
import { keyOf } from './headings';
import { quote } from './sheet';
import { parseDuration } from './times';
import { parseMark, parseNumber } from './values';

const YES =
  /^(ja|j|t|oui|si|sí|granted|approved|extra(time)?|extended(time)?|double(time)?|timeandahalf|あり|有り?|はい|要|対象)$/;
const NO = /^(nein|f|non|keine?|standard|normal|regular|noextratime|なし|無し?|いいえ|不要|対象外)$/;
const AMOUNT = /^([+x×]?)\s*([\d.,]+(?:e[+-]?\d+)?)\s*(%|x|×|倍|percent)?(?:\s*(?:extra|more)(?: time)?)?$/;
/** A larger number is a percentage or minutes. */
const LARGEST_FACTOR = 3;

/** `whole` is 1 or 100%, and `cross` is an x: what they mean depends on the rest of the column. */
type Kind = 'no' | 'yes' | 'factor' | 'whole' | 'cross';

/** The distinct cells that grant extra time. */
export function grantingCells(cells: string[], fault: (cell: string, cause: string) => Error): Set<string> {
  const kinds = new Map(Array.from(new Set(cells), (cell) => [cell, kindOf(cell)]));
  for (const [cell, kind] of kinds)
    if (!kind) throw fault(cell, `is ${quote(cell)}, but must be yes or no, or an amount such as 25%, 1.25 or 15 min`);
  if ([...kinds.keys()].filter(Boolean).sort().join() === '1,2')
    throw fault('2', 'has only 1 and 2, which may be codes or factors. Write yes and no');
  const found = new Set(kinds.values());
  const grants = {
    ...{ no: false, yes: true, factor: true },
    whole: !found.has('factor'),
    cross: !found.has('yes'),
  };
  return new Set([...kinds].flatMap(([cell, kind]) => (grants[kind!] ? [cell] : [])));
}

function kindOf(written: string): Kind | null {
  const cell = written.normalize('NFKC').toLowerCase();
  if (cell === 'x') return 'cross';
  const [, sign, digits, unit = ''] = AMOUNT.exec(cell) ?? [];
  const number = digits && parseNumber(digits);
  if (typeof number === 'number') {
    const amount = /%|percent/.test(unit) ? number / 100 : number;
    if (/[x×倍]/.test(sign + unit)) return amount > 1 ? 'factor' : 'no';
    if (!(amount > 0)) return 'no';
    if (sign === '+' || amount < 1 || amount > LARGEST_FACTOR) return 'yes';
    return amount === 1 ? 'whole' : 'factor';
  }
  if (YES.test(keyOf(cell))) return 'yes';
  if (NO.test(keyOf(cell))) return 'no';
  const amount = parseMark(cell) ?? parseDuration(cell.replace(/^\+\s*/, ''));
  if (amount === null || amount < 0) return null;
  return amount > 0 ? 'yes' : 'no';
}
