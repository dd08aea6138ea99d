import type { NumberArray } from '../numeric/arrays';

export interface ResponseRow {
  person: number;
  item: number;
  /** A share from 0 to 1, `SKIPPED`, `NOT_REACHED`, or NaN for none. See `Draft.marksFrom` for marks out of more. */
  mark: number;
  /** In the sheet, for the notes. */
  row: number;
  seconds?: number;
  position?: number;
  /** Any number that puts a person's attempts in order. */
  attempt?: number;
  fold?: number;
  /** From `Draft.spellings`, where the sheet says what was chosen. */
  option?: number;
}

const OPTIONAL = ['position', 'attempt', 'fold', 'option'] as const;

/** Responses in growing columns, since millions of objects would not fit. */
export class ResponseRows {
  count = 0;
  person: Int32Array = new Int32Array(1024);
  item: Int32Array = new Int32Array(1024);
  row: Int32Array = new Int32Array(1024);
  mark: Float64Array = new Float64Array(1024);
  seconds: Float64Array = new Float64Array(1024);
  /** Each is made when it is first given, and is NaN for the rows without it. */
  position?: Float64Array;
  attempt?: Float64Array;
  fold?: Float64Array;
  option?: Float64Array;

  add(response: ResponseRow): void {
    if (this.count === this.row.length) this.resize(Math.ceil(1.5 * this.count) + 1);
    const at = this.count++;
    this.person[at] = response.person;
    this.item[at] = response.item;
    this.row[at] = response.row;
    this.mark[at] = response.mark;
    this.seconds[at] = response.seconds ?? NaN;
    if (response.position !== undefined) (this.position ??= this.unknown())[at] = response.position;
    if (response.attempt !== undefined) (this.attempt ??= this.unknown())[at] = response.attempt;
    if (response.fold !== undefined) (this.fold ??= this.unknown())[at] = response.fold;
    if (response.option !== undefined) (this.option ??= this.unknown())[at] = response.option;
  }

  /** Cuts the columns to `count`, or makes room. */
  resize(length = this.count): void {
    const resized = <Values extends NumberArray>(old: Values): Values => {
      if (length <= old.length) return old.subarray(0, length) as Values;
      const grown = new (old.constructor as new (length: number) => Values)(length);
      grown.fill(NaN, old.length).set(old);
      return grown;
    };
    [this.person, this.item, this.row] = [this.person, this.item, this.row].map(resized);
    [this.mark, this.seconds] = [this.mark, this.seconds].map(resized);
    for (const column of OPTIONAL) this[column] &&= resized(this[column]);
  }

  private unknown(): Float64Array {
    return new Float64Array(this.row.length).fill(NaN);
  }
}
