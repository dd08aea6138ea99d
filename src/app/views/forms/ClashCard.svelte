<script lang="ts">
  import type { Remedy } from '../../../analysis/assembly/clash';
  import type { Clashed } from '../../../analysis/assembly/outcome';
  import {
    clashLead,
    clashTitle,
    constraintText,
    notesOf,
    remediesLead,
    remedyText,
  } from '../../../report/assembly/words';

  interface Props {
    clashed: Clashed;
    /** Whether more remedies might have been found. */
    unfinished: boolean;
    onadopt: (remedy: Remedy) => void;
  }

  const { clashed, unfinished, onadopt }: Props = $props();
  const { clash, request } = $derived(clashed);
</script>

<section class="card columns top" aria-label="Clash" aria-live="polite">
  <div class="stack tight">
    <h2 data-arrival>{clashTitle(clash)}</h2>
    <p>{clashLead(clashed)}</p>
    <ul>
      {#each clash.constraints as constraint (constraint)}<li>{constraintText(constraint, request)}</li>{/each}
    </ul>
    {#each notesOf(clashed) as note (note)}<p class="small muted">{note}</p>{/each}
  </div>
  {#if clash.remedies.length > 0 || !unfinished}
    <div class="stack tight">
      <h2>{remediesLead(clash)}</h2>
      {#each clash.remedies as remedy (remedy)}
        <div class="remedy">
          <span>{remedyText(remedy)}</span>
          <button type="button" class="button" aria-label="Use {remedyText(remedy)}" onclick={() => onadopt(remedy)}>
            Use
          </button>
        </div>
      {/each}
    </div>
  {/if}
</section>

<style>
  section {
    gap: 16px 40px;
    border-color: var(--contrast);
    overflow-wrap: anywhere;
  }
  ul {
    padding-left: 20px;
  }
  .remedy {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 16px;
  }
  .remedy span::first-letter {
    text-transform: uppercase;
  }
</style>
