<script lang="ts">
  import type { QuestionRow } from '../../../../report/review/questions-rows';
  import { quoted } from '../../../../report/review/questions-words';
  import { describeDecision } from '../../../../report/review/settings-words';
  import type { ReviewState } from '../../../state/review.svelte';
  import Sentence from '../../../widgets/Sentence.svelte';

  const { reviewing, row }: { reviewing: ReviewState; row: QuestionRow } = $props();
  const { id, suggested, advice, faults, options, answered } = $derived(row);
  // Not the row's, which is behind until the refit ends.
  const decision = $derived(reviewing.decisions.get(id));
  const keys = $derived(options.filter(({ keyed }) => keyed).map(({ label }) => label));
  const rekey = (answers: string[]): void => reviewing.decide(id, { kind: 'rekey', answers });
</script>

<div class="row">
  {#if decision}
    <span class="small"><Sentence text="{describeDecision(id, decision)}." /></span>
    <button class="button" onclick={() => reviewing.decide(id, null)}>Undo</button>
  {:else if suggested}
    <button class={['button', { primary: advice === 'rekey' }]} onclick={() => rekey([suggested.label])}>
      <Sentence text="Rekey to {quoted(suggested)}" />
    </button>
    {#if keys.length > 0}
      <button
        class={['button', { primary: faults[0].kind === 'second-answer' }]}
        onclick={() => rekey([...keys, suggested.label])}
      >
        {keys.length > 1 ? 'Accept it too' : 'Accept both'}
      </button>
    {/if}
  {/if}
  {#if decision?.kind !== 'drop' && answered > 0}
    <button class={['button', { primary: advice === 'drop' }]} onclick={() => reviewing.decide(id, { kind: 'drop' })}>
      Drop
    </button>
  {/if}
</div>
{#if options.length === 0 && answered > 0}
  <p class="small muted">The files do not say which options were chosen, so it cannot be rekeyed here.</p>
{/if}

<style>
  .button {
    white-space: normal;
  }
</style>
