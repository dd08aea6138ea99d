// What was measured, against the targets, as Markdown.
import { count } from '../../src/report/format';
import { SIZES } from './exams';

export interface Measured {
  seconds: number;
  /** The process's peak resident memory. */
  bytes: number;
  /** In the page, in milliseconds. Zero is under 50. */
  longestTask?: number;
}

export type Recorder = (what: string, measured: Measured) => void;

const MOST = { bytes: 2e9, longestTask: 100, growth: 12 };

export class Table {
  private readonly rows = new Map<string, Record<string, Measured>>();

  /** Each measurement is also printed as it comes. */
  recorder(size: string): Recorder {
    return (what, measured) => {
      const row = { ...this.rows.get(what), [size]: measured };
      this.rows.set(what, row);
      console.log(line([size, what, ...cellsOf(row, [size], [size])]));
    };
  }

  /** Seconds by size, and then the worst of each target over all the sizes. */
  print(sizes: string[]): void {
    const shown = sizes.filter((size) => !sizes.some((other) => SIZES[other]?.tenth === size));
    const header = ['Feature', ...shown.map((size) => `${size}, s`), 'Growth', 'Peak, MB', 'Longest task, ms'];
    const lines = [...this.rows].map(([what, row]) => [what, ...cellsOf(row, shown, sizes)]);
    console.log(['', ...[header, header.map(() => '---'), ...lines].map(line)].join('\n'));
    console.log(
      `\nBold misses a target: growth ${MOST.growth}, ${count(MOST.bytes / 1e6)} MB, ${MOST.longestTask} ms.`,
    );
  }
}

function cellsOf(row: Record<string, Measured>, shown: string[], all: string[]): string[] {
  const worst = (figure: keyof Measured): number => Math.max(...all.map((size) => row[size]?.[figure] ?? -1));
  const growths = all.map((size) => row[size]?.seconds / row[SIZES[size]?.tenth ?? '']?.seconds).filter(Boolean);
  const [bytes, task] = [worst('bytes'), worst('longestTask')];
  return [
    ...shown.map((size) => row[size]?.seconds.toFixed(row[size].seconds < 10 ? 2 : 0) ?? ''),
    growths.map((growth) => judged(growth.toFixed(1), growth <= MOST.growth)).join(', '),
    judged(count(bytes / 1e6), bytes < MOST.bytes),
    task < 0 ? '' : judged(task ? count(task) : 'Under 50', task <= MOST.longestTask),
  ];
}

function judged(figure: string, met: boolean): string {
  if (!met) process.exitCode = 1;
  return met ? figure : `**${figure}**`;
}

function line(cells: string[]): string {
  return `| ${cells.join(' | ')} |`;
}
