<script lang="ts">
  import type { Review } from '../../../../analysis/review/review';
  import type { Timing } from '../../../../analysis/review/timing/timing';
  import { minutesSpan, overrunPlot, totalsPlot } from '../../../../charts/time-plots';
  import { CAPTIONS } from '../../../../report/review/timing-signs-words';
  import { limitWords, needCaveats, needFigures } from '../../../../report/review/timing-words';
  import type { ReviewState } from '../../../state/review.svelte';
  import Chart from '../../../widgets/Chart.svelte';
  import Figures from '../../../widgets/Figures.svelte';

  interface Props {
    reviewing: ReviewState;
    review: Review;
    need: NonNullable<Timing['need']>;
  }

  const { reviewing, review, need }: Props = $props();
  /** It follows the keys and the slider at once, and goes to the summary and the report when the user lets go. */
  let typed = $derived(reviewing.options.minutes);
  const limit = $derived(typed !== null && typed > 0 ? typed : null);
  const [least, most] = $derived(minutesSpan(need));
  const perMinute = $derived(most > 20 ? 1 : 10);
  const onStep = (minutes: number): number => Math.round(minutes * perMinute) / perMinute;
  /** Until the user names one, the limit is the time that 90% need. */
  const tried = $derived(limit ?? onStep(need.most.value / 60));
  const answer = $derived(limitWords(review.timing, need, tried));
  const keep = (): void => reviewing.set({ minutes: limit });
</script>

<div class="columns">
  <section class="card stack" aria-label="Time needed">
    <h2>Time needed</h2>
    <Figures figures={needFigures(review.timing, need)} least={150} />
    <p class="small muted">{needCaveats(review, need).join(' ')}</p>
    <Chart options={totalsPlot(review.timing, need)} height={220} label="Total times" />
    <p class="small muted">{CAPTIONS.totals}</p>
  </section>
  <section class="card stack" aria-label="Try a limit">
    <h2>Try a limit</h2>
    <div class="row">
      <label>
        <input type="number" min="0" step="any" placeholder={String(tried)} bind:value={typed} onchange={keep} />
        minutes
      </label>
      <input
        type="range"
        aria-label="Slide the limit"
        min={onStep(least)}
        max={onStep(most)}
        step={1 / perMinute}
        value={tried}
        oninput={({ currentTarget }) => (typed = currentTarget.valueAsNumber)}
        onchange={keep}
      />
    </div>
    <p aria-live="polite"><strong>{answer.title}.</strong><br /><span class="small muted">{answer.detail}</span></p>
    <Chart options={overrunPlot(need, tried)} height={270} label="Share who would overrun" />
    <p class="small muted">{CAPTIONS.overrun}</p>
  </section>
</div>

<style>
  [type='number'] {
    width: 88px;
    margin-right: 4px;
  }
  [type='range'] {
    flex: 1;
  }
</style>
