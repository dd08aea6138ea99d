// Achieved against asked, for every constraint. Everything is counted afresh from the forms.
import type { Assembled, Form } from '../../analysis/assembly/outcome';
import { isWithinTolerance, MATCHES, toleranceOf, type Match } from '../../analysis/assembly/request';
import { count, counted, fixed, marks, percent } from '../format';
import { countRange, listed, MATCH_NAMES, toleranceText } from './words';

export interface Check {
  constraint: string;
  asked: string;
  achieved: string;
  /** Only an aim can be missed: it is what matching tries for when no tolerance is set. */
  verdict: 'met' | 'missed';
}

export function checksOf(assembled: Assembled): Check[] {
  const { request, forms, gaps } = assembled;
  const checks: Check[] = [];
  const add = (constraint: string, asked: string, achieved: string, met: boolean): void =>
    void checks.push({ constraint, asked, achieved, verdict: met ? 'met' : 'missed' });
  const within = (constraint: string, counts: number[], least: number, most: number): void => {
    const [low, high] = [Math.min(...counts), Math.max(...counts)];
    add(constraint, countRange(least, most), countRange(low, high), low >= least && high <= most);
  };
  const ids = forms.map(({ items }) => new Set(items.map(({ id }) => id)));
  const formsWith = (id: string): number => ids.filter((own) => own.has(id)).length;
  const having = (name: string, asked: string[], place: string, holds: (id: string) => boolean): void => {
    const kept = asked.filter(holds).length;
    if (asked.length > 0)
      add(name, listed(asked), `${count(kept)} of ${count(asked.length)} ${place}`, kept === asked.length);
  };

  within('Forms', [forms.length], request.forms, request.forms);
  within(
    'Questions in each',
    ids.map(({ size }) => size),
    request.length,
    request.length,
  );
  for (const { topic, least, most } of request.topics) {
    const counts = forms.map(({ items }) => items.filter((item) => item.topic === topic).length);
    within(`Topic: ${topic}`, counts, least, Math.min(most, request.length));
  }
  if (forms.length > 1) {
    const shared = Math.max(
      ...ids.flatMap((own, at) => ids.slice(0, at).map((other) => [...own].filter((id) => other.has(id)).length)),
    );
    const atMost = (value: number): string => (value ? `at most ${count(value)}` : 'none');
    add('Shared by two forms', atMost(request.overlap), atMost(shared), shared <= request.overlap);
  }
  having('In every form', request.anchors, 'in every form', (id) => formsWith(id) === forms.length);
  having('Included', request.include, 'in a form', (id) => formsWith(id) > 0);
  having('Excluded', request.exclude, 'left out', (id) => formsWith(id) === 0);
  for (const set of request.enemies) {
    const met = ids.filter((own) => new Set(set.filter((id) => own.has(id))).size > 1).length;
    add('Must not meet', listed(set), met ? `together in ${counted(met, 'form')}` : 'never together', met === 0);
  }
  checks.push(...flaggedCheck(assembled));
  if (request.minutes !== null) {
    const overrun = Math.max(...forms.map((form) => form.overrun));
    const asked = `at most ${marks(100 * request.risk)}% overrun`;
    add(
      `Time limit of ${marks(request.minutes)} min`,
      asked,
      `at most ${percent(overrun, 1)} overrun`,
      overrun <= request.risk + 1e-9,
    );
  }
  for (const match of MATCHES.filter((name) => name in gaps)) {
    const [gap, tolerance] = [gaps[match]!, toleranceOf(request, match)];
    const asked = `${match in request.tolerances ? '' : 'aim: '}within ${toleranceText(match, tolerance)}`;
    add(
      `Matched in ${MATCH_NAMES[match]}`,
      asked,
      `within ${gapText(match, gap)}`,
      isWithinTolerance(request, match, gap),
    );
  }
  const where = request.passMark === null ? 'overall' : `at the pass mark of ${marks(100 * request.passMark)}%`;
  add(`Information ${where}`, 'the most', informationText(assembled), true);
  return checks;
}

function flaggedCheck({ request, forms, flagged }: Assembled): Check[] {
  const used = [
    ...new Set(forms.flatMap(({ items }: Form) => items.filter(({ advice }) => advice).map(({ id }) => id))),
  ];
  if (used.length + flagged.length === 0) return [];
  const named = new Set([...request.include, ...request.anchors]);
  return [
    {
      constraint: 'Advised to be dropped or rekeyed',
      asked: request.flagged ? 'allowed' : 'out, unless included',
      achieved: used.length > 0 ? `used: ${listed(used)}` : `${count(flagged.length)} left out`,
      verdict: request.flagged || used.every((id) => named.has(id)) ? 'met' : 'missed',
    },
  ];
}

/** Rounded up, so that a gap just past its aim does not read as the aim. */
function gapText(match: Match, gap: number): string {
  const shown = Math.ceil(1e4 * gap * (1 - 1e-6)) / 1e4;
  return match === 'score' ? `${fixed(100 * shown, 2)} points` : percent(shown, 2);
}

function informationText({ forms, shareOfBound }: Assembled): string {
  const [low, high] = [Math.min, Math.max].map((pick) => fixed(pick(...forms.map(({ information }) => information))));
  const share = percent(Math.floor(1000 * shareOfBound + 1e-6) / 1000, 1);
  return `${low === high ? low : `${low} to ${high}`}, or ${share} of the most possible without matching`;
}
