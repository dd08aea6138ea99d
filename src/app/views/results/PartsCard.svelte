<script lang="ts">
  import type { Losses, Parts } from '../../../models/fit-report';
  import type { Basis } from '../../../models/questions/text-prior';
  import { fixed } from '../../../report/format';
  import { MEASURE_LABELS } from '../../labels';
  import { matters } from './verdict';

  const BASES: Record<Basis, string> = {
    text: 'its wording',
    length: 'its length',
    mean: 'the other questions’ average',
  };
  const ROWS = { withoutExperts: 'Factors', withExperts: 'Factors and experts' } as const;

  const { parts, seconds }: { parts: Parts; seconds: number } = $props();
  const timed = $derived(!Number.isNaN(parts.withExperts.squaredError));
  const errorsOf = ({ logLoss, squaredError }: Losses): number[] =>
    timed ? [logLoss, Math.sqrt(squaredError)] : [logLoss];
  const restsOn = ({ scores, times }: NonNullable<Parts['text']>): string =>
    times === scores
      ? `scores and times from ${BASES[scores!]}`
      : `scores from ${BASES[scores!]}${times ? `, and its times from ${BASES[times]}` : ''}`;
  const expertsHelp = $derived(
    errorsOf(parts.withoutExperts).some((error, at) => matters(error - errorsOf(parts.withExperts)[at], error)),
  );
</script>

<h2>What each part adds</h2>
<table aria-label="What each part adds">
  <thead>
    <tr>
      <th>Part</th><th>Log-loss</th>{#if timed}<th>{MEASURE_LABELS.rmseLogSeconds.label}</th>{/if}
    </tr>
  </thead>
  <tbody>
    {#each Object.entries(ROWS) as [key, label] (key)}
      <tr>
        <th scope="row">{label}</th>
        {#each errorsOf(parts[key as keyof typeof ROWS]) as error, at (at)}<td>{fixed(error, 4)}</td>{/each}
      </tr>
    {/each}
  </tbody>
</table>
<p class="small muted">
  The factors find what students and questions have in common. The experts look at what a student did just before and
  after each question, by {parts.positions === 'given' ? 'the “position” column' : 'the order of the file’s rows'}.
  {#if !expertsHelp}Here they add next to nothing.{/if}
  These errors come from a separate check inside the fit to all responses, which took {fixed(seconds, 1)} s.
</p>
{#if parts.text}
  <p class="small muted">
    Where a question has few answers or none, this fit predicts its {restsOn(parts.text)}.
  </p>
{/if}
