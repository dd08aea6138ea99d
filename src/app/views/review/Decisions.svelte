<script lang="ts">
  import { describeDecision } from '../../../report/review/settings-words';
  import type { ReviewState } from '../../state/review.svelte';
  import Sentence from '../../widgets/Sentence.svelte';
  import Crossings from './students/Crossings.svelte';

  const { reviewing }: { reviewing: ReviewState } = $props();
</script>

{#if reviewing.decisions.size > 0}
  <section class="card stack" aria-label="Your decisions">
    <div class="row">
      <h2>Your decisions</h2>
      {#each reviewing.decisions as [id, decision] (id)}
        <span class="small decision">
          <Sentence text={describeDecision(id, decision)} />
          <button class="link" aria-label="Undo the decision on {id}" onclick={() => reviewing.decide(id, null)}>
            Undo
          </button>
        </span>
      {/each}
      {#if reviewing.decisions.size > 1}<button class="link small" onclick={() => reviewing.undoAll()}>
          Undo all
        </button>{/if}
    </div>
    <Crossings {reviewing} />
  </section>
{/if}

<style>
  section {
    margin-bottom: 8px;
    padding-block: 12px;
  }
  .decision {
    padding: 3px 10px;
    border-radius: 7px;
    background: var(--accent-soft);
    overflow-wrap: anywhere;
  }
  .decision button {
    margin-left: 6px;
  }
</style>
