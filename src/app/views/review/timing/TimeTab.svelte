<script lang="ts">
  import type { Review } from '../../../../analysis/review/review';
  import { lossesPlot, pacePlot } from '../../../../charts/time-plots';
  import { CAPTIONS, signsOf, TIMING_METHOD } from '../../../../report/review/timing-signs-words';
  import { verdictOf } from '../../../../report/review/timing-words';
  import type { ReviewState } from '../../../state/review.svelte';
  import Chart from '../../../widgets/Chart.svelte';
  import Concerned from './Concerned.svelte';
  import TimeNeeded from './TimeNeeded.svelte';

  const { reviewing, review }: { reviewing: ReviewState; review: Review } = $props();
  const { timing } = $derived(review);
  const { need, positions } = $derived(timing);
  const verdict = $derived(verdictOf(timing));
</script>

<section class="card stack" aria-label="Verdict">
  <h2 class="verdict">{verdict.title}</h2>
  <p>{verdict.detail}</p>
</section>

{#if need}<TimeNeeded {reviewing} {review} {need} />{/if}

<section class="card stack" aria-label="The signs">
  <h2>The signs</h2>
  <dl>
    {#each signsOf(timing) as [name, words] (name)}
      <dt>{name}</dt>
      <dd class="muted">{words}</dd>
    {/each}
  </dl>
  <div class="columns">
    {#if need || timing.counts.unfinished > 0}
      <div class="stack tight">
        <Chart options={lossesPlot(positions)} height={220} label="Not reached and guessed, by position" />
        <p class="small muted">{need ? CAPTIONS.losses : CAPTIONS.unreached}</p>
      </div>
    {/if}
    {#if need}
      <div class="stack tight">
        <Chart options={pacePlot(positions)} height={220} label="Pace by position" />
        <p class="small muted">{CAPTIONS.pace}</p>
      </div>
    {/if}
  </div>
  <details class="small muted">
    <summary>How this is worked out</summary>
    {#each TIMING_METHOD as text (text)}<p>{text}</p>{/each}
  </details>
</section>

<Concerned {reviewing} {review} />

<style>
  .verdict {
    font-size: 1.2rem;
  }
  dl {
    display: grid;
    grid-template-columns: max-content minmax(0, 1fr);
    gap: 6px 20px;
    margin-bottom: 10px;
  }
  dt {
    font-weight: 550;
  }
  details p {
    margin-top: 6px;
  }
  @media (width < 560px) {
    dl {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
