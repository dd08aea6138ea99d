<script lang="ts">
  import type { Review } from '../../../analysis/review/review';
  import { GRAVITIES, type Finding } from '../../../report/review/finding';
  import { cautionsOf, findingsOf } from '../../../report/review/findings';
  import type { ReviewState } from '../../state/review.svelte';
  import Cautions from '../../widgets/Cautions.svelte';
  import Sentence from '../../widgets/Sentence.svelte';

  const { reviewing, review }: { reviewing: ReviewState; review: Review } = $props();
  const findings = $derived(findingsOf(review));
  const pressing = $derived(findings.filter(({ gravity }) => gravity === 'act' || gravity === 'check'));
</script>

{#snippet list(label: string, own: Finding[])}
  {#if own.length > 0}
    <ul class="card" aria-label={label}>
      {#each own as finding (finding.title)}
        <li>
          <span class={['badge', finding.gravity]}>{GRAVITIES[finding.gravity]}</span>
          <div>
            <button class="link" onclick={() => reviewing.show(finding)}>{finding.title}</button>
            <p class="muted"><Sentence text={finding.detail} /></p>
          </div>
        </li>
      {/each}
    </ul>
  {/if}
{/snippet}

{@render list('Findings that need you', pressing)}
<Cautions cautions={cautionsOf(review)} />
{@render list('Other findings', findings.slice(pressing.length))}

<style>
  ul {
    padding-block: 4px;
  }
  li {
    display: grid;
    grid-template-columns: 4.25rem minmax(0, 1fr);
    align-items: start;
    gap: 14px;
    padding: 12px 0;
    overflow-wrap: anywhere;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  button {
    font-weight: 600;
    text-align: left;
  }
  .badge {
    text-align: center;
  }
</style>
