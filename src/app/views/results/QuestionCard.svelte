<script lang="ts">
  import type { AttendedSentence } from '../../../analysis/attended-text';
  import type { ItemEstimate } from '../../../analysis/estimates';
  import { percent } from '../../../report/format';
  import { reachable } from '../../widgets/focus';
  import MathText from '../../widgets/MathText.svelte';

  const { item, sentences }: { item: ItemEstimate; sentences: AttendedSentence[] } = $props();

  const strongest = ({ runs }: AttendedSentence): number =>
    runs.reduce((most, { share }) => Math.max(most, share ?? 0), 0);
</script>

<section class="card stack" aria-label="Selected question">
  <div class="row">
    <h2>{item.id}</h2>
    {#if item.topic}<span class="badge">{item.topic}</span>{/if}
  </div>
  <div class="question" {@attach reachable}><MathText text={item.text} /></div>
  {#if item.options.length > 0}
    <ul class="row small">
      {#each item.options as option, index (index)}
        <li class={{ answer: option === item.answer }}>
          <MathText text={option} />{#if option === item.answer}<span role="img" aria-label="the answer">
              &nbsp;✓
            </span>{/if}
        </li>
      {/each}
    </ul>
  {/if}
  {#if sentences.length > 0}
    <h3>Where the model looked</h3>
    <div class="sentences" {@attach reachable}>
      {#each sentences as sentence, index (index)}
        {const most = $derived(strongest(sentence))}
        <span class="small share" style:--share={percent(sentence.share)}>{percent(sentence.share)}</span>
        <p>
          {#each sentence.runs as { text, share }, run (run)}{#if share === null}{text}{:else}<mark
                title="{percent(share, 1)} of the sentence"
                style:--strength={percent((0.8 * share) / most)}
              >
                {text}
              </mark>{/if}{/each}
        </p>
      {/each}
    </div>
    <p class="small muted">
      Bars are each sentence’s share of the attention, and shading each token’s within its sentence. Attention is not
      proof of cause.
    </p>
  {:else}
    <p class="small muted">
      Train MTDIRT-ETF or MTDIRT-TF with a text encoder to see which words and sentences the model attends to.
    </p>
  {/if}
</section>

<style>
  section {
    overflow-wrap: anywhere;
  }
  .question,
  .sentences {
    overflow: auto;
  }
  .question {
    max-height: 400px;
    padding-block: 3px;
  }
  ul {
    padding: 0;
    list-style: none;
  }
  li {
    display: flex;
    align-items: baseline;
    padding: 3px 10px;
    border: 1px solid var(--line);
    border-radius: 7px;
  }
  .answer {
    border-color: var(--accent);
    color: var(--accent);
  }
  h3 {
    padding-top: 10px;
    border-top: 1px solid var(--line);
  }
  .sentences {
    max-height: 240px;
    display: grid;
    grid-template-columns: 64px 1fr;
    align-items: start;
    gap: 8px 12px;
  }
  .share {
    padding: 1px 6px;
    border-radius: 5px;
    background: linear-gradient(
      90deg,
      color-mix(in srgb, var(--accent) 35%, transparent) var(--share),
      var(--sunken) 0
    );
    font-variant-numeric: tabular-nums;
  }
  mark {
    padding-block: 1px;
    border-radius: 3px;
    background: color-mix(in srgb, var(--highlight) var(--strength), transparent);
    color: inherit;
  }
</style>
