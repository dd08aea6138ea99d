// An assembly's tables, for the page, the files and the terminal.
import type { Assembled, Clashed, Form } from '../../analysis/assembly/outcome';
import { recordsCsv, type Records } from '../csv';
import { fixed, marks, percent } from '../format';
import { checksOf } from './checks';
import { clashLead, clashTitle, constraintText, remediesLead, remedyText } from './words';

export interface FigureColumn {
  label: string;
  value: (form: Form) => number;
  format: (value: number) => string;
}

export const ASSEMBLY_TABLES: Record<'forms' | 'figures' | 'constraints', (assembled: Assembled) => Records> = {
  forms: ({ forms }) =>
    forms.flatMap(({ items }, form) =>
      items.map((item, at) => ({
        ...{ form: form + 1, item: item.id, position: at + 1, topic: item.topic, points: item.points },
        ...{ answer: item.keys.join(' or '), predicted: Number(item.predicted), advice: item.advice ?? '' },
        ...{ pCorrect: item.shareCorrect, information: item.information, meanSeconds: item.meanSeconds },
      })),
    ),
  figures: ({ forms }) =>
    forms.map(({ items, marks, information, score, passScore, ...time }, form) => ({
      ...{ form: form + 1, marks, information, score, passScore, meanSeconds: time.meanSeconds },
      ...{ secondsSd: time.secondsSd, neededSeconds: time.neededSeconds, overrun: time.overrun },
      predicted: items.filter(({ predicted }) => predicted).length,
    })),
  constraints: (assembled) => checksOf(assembled).map((check) => ({ ...check })),
};

export function printableName({ number, withKey }: { number: number; withKey: boolean }): string {
  return `form-${number}${withKey ? '-with-key' : ''}.html`;
}

/** `predicted` is there only when new questions were on offer. */
export function formsCsv({ forms, predicted }: Assembled): string {
  return recordsCsv(
    forms.flatMap(({ items }, form) =>
      items.map((item) => ({
        form: form + 1,
        item: item.id,
        ...(predicted > 0 && { predicted: Number(item.predicted) }),
      })),
    ),
  );
}

/** The figures that these forms have. */
export function figureColumns({ request, forms }: Assembled): FigureColumn[] {
  const [share, minutes] = [(value: number) => percent(value, 1), (value: number) => `${fixed(value / 60, 1)} min`];
  const columns: FigureColumn[] = [
    { label: 'Marks', value: (form) => form.marks, format: marks },
    { label: 'Information', value: (form) => form.information, format: fixed },
    { label: 'Expected score', value: (form) => form.score, format: share },
    { label: 'Equivalent pass mark', value: (form) => form.passScore, format: share },
    { label: 'Mean time', value: (form) => form.meanSeconds, format: minutes },
    { label: 'SD of time', value: (form) => form.secondsSd, format: minutes },
    {
      label: `${marks(100 - 100 * request.risk)}% finish within`,
      value: (form) => form.neededSeconds,
      format: minutes,
    },
    { label: 'Overrun', value: (form) => form.overrun, format: share },
  ];
  return columns.filter(({ value }) => !Number.isNaN(value(forms[0])));
}

export function summaryText(assembled: Assembled): string {
  const columns = figureColumns(assembled);
  const figures = assembled.forms.map((form, at) => [
    String(at + 1),
    ...columns.map(({ value, format }) => format(value(form))),
  ]);
  const checks = checksOf(assembled).map(({ constraint, asked, achieved, verdict }) => [
    constraint,
    asked,
    verdict,
    achieved,
  ]);
  return [
    aligned([['Form', ...columns.map(({ label }) => label)], ...figures]),
    aligned([['Constraint', 'Asked', '', 'Achieved'], ...checks]),
  ].join('\n\n');
}

export function clashText(clashed: Clashed): string {
  const { clash, request } = clashed;
  return [
    `${clashTitle(clash)}. ${clashLead(clashed)}`,
    ...clash.constraints.map((constraint) => `  - ${constraintText(constraint, request)}`),
    remediesLead(clash),
    ...clash.remedies.map((remedy) => `  - ${remedyText(remedy)}`),
  ].join('\n');
}

function aligned(rows: string[][]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
