<script lang="ts">
  import { OUTCOMES, type BankCheck, type QuestionForecast } from '../../../models/questions/results';
  import { count, percent, seconds } from '../../../report/format';
  import { reachable } from '../../widgets/focus';
  import MathText from '../../widgets/MathText.svelte';
  import { FORMATS, interval, TITLES } from './estimates';

  const { question, check }: { question: QuestionForecast; check: BankCheck } = $props();
  const { pilot, similar } = $derived(question);

  function inWords({ answered, shareCorrect, meanSeconds }: typeof pilot): string {
    return [
      `${count(answered)} ${answered === 1 ? 'answer' : 'answers'}`,
      ...(shareCorrect >= 0 ? [`${percent(shareCorrect)} correct`] : []),
      ...(meanSeconds > 0 ? [seconds(meanSeconds)] : []),
    ].join(' · ');
  }
</script>

<section class="card stack" aria-label="Selected question">
  <h2>{question.id}</h2>
  <div class="question" {@attach reachable}><MathText text={question.text} /></div>
  <dl class="columns">
    {#each OUTCOMES as name (name)}
      {const estimate = $derived(question[name])}
      {#if estimate}
        <div>
          <dt class="small muted">{TITLES[name]}</dt>
          <dd class="expected">{FORMATS[name](estimate.expected)}</dd>
          <dd class="small muted">
            90% interval for {count(check[name]!.group)} students: {interval(name, estimate)}
          </dd>
        </div>
      {/if}
    {/each}
  </dl>
  {#if pilot.answered > 0}<p class="small">Its pilot is blended in: {inWords(pilot)}.</p>{/if}
  <h3>Most similar known questions</h3>
  {#each similar as known (known.id)}
    <div>
      <p class="row spread small muted">
        <span>{known.id} · {percent(known.similarity)} alike</span>
        <span>{inWords(known)}</span>
      </p>
      <div class="question known" {@attach reachable}><MathText text={known.text} /></div>
    </div>
  {:else}
    <p class="notice">It shares no wording with any known question, so the check above may not hold for it.</p>
  {/each}
</section>

<style>
  section {
    overflow-wrap: anywhere;
  }
  .question {
    max-height: 240px;
    padding-block: 3px;
    overflow: auto;
  }
  .known {
    max-height: 96px;
  }
  dl {
    --least: 10.5rem;
  }
  .expected {
    font-size: 1.5rem;
    font-weight: 620;
    letter-spacing: -0.02em;
  }
  h3 {
    padding-top: 10px;
    border-top: 1px solid var(--line);
  }
  .spread {
    gap: 0 10px;
  }
</style>
