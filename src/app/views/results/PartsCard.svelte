<script lang="ts">
  import type { Parts } from '../../../models/fit-report';
  import type { Basis } from '../../../models/questions/text-prior';
  import { fixed } from '../../format';

  const BASES: Record<Basis, string> = {
    text: 'helps to predict',
    length: 'helps only by its length to predict',
    mean: 'does not help to predict',
  };
  const ROWS = { withoutExperts: 'Factors', withExperts: 'Factors and experts' } as const;

  const { parts, seconds }: { parts: Parts; seconds: number } = $props();
  const timed = $derived(!Number.isNaN(parts.withExperts.squaredError));
</script>

<h2>What each part adds</h2>
<table aria-label="What each part adds">
  <thead>
    <tr>
      <th>Part</th><th>Log-loss</th>{#if timed}<th>Log seconds</th>{/if}
    </tr>
  </thead>
  <tbody>
    {#each Object.entries(ROWS) as [key, label] (key)}
      {const { logLoss, squaredError } = $derived(parts[key as keyof typeof ROWS])}
      <tr>
        <th scope="row">{label}</th>
        <td>{fixed(logLoss, 4)}</td>
        {#if timed}<td>{fixed(Math.sqrt(squaredError), 4)}</td>{/if}
      </tr>
    {/each}
  </tbody>
</table>
<p class="small muted">
  The factors find what students and questions have in common. The experts add what happened just before and after each
  question, by {parts.positions === 'given' ? 'the “position” column' : 'the order of the file’s rows'}. These figures
  come from a check inside the fit to all responses, which took {fixed(seconds, 1)} s.
</p>
{#if parts.text}
  <p class="small muted">
    The text {BASES[parts.text.scores!]} difficulty{#if parts.text.times}, and {BASES[parts.text.times]} time{/if}. That
    matters for questions that few or none have answered.
  </p>
{/if}
