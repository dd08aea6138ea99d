<script lang="ts">
  import type { Review } from '../../../analysis/review/review';
  import { GRAVITIES } from '../../../report/review/finding';
  import { cautionsOf, findingsOf } from '../../../report/review/findings';
  import type { ReviewState } from '../../state/review.svelte';
  import Cautions from '../../widgets/Cautions.svelte';

  const { reviewing, review }: { reviewing: ReviewState; review: Review } = $props();
</script>

<Cautions cautions={cautionsOf(review)} />
<ul class="card" aria-label="Findings">
  {#each findingsOf(review) as finding (finding)}
    <li>
      <span class={['badge', finding.gravity]}>{GRAVITIES[finding.gravity]}</span>
      <div>
        <button class="link" onclick={() => reviewing.show(finding)}>{finding.title}</button>
        <p class="muted">{finding.detail}</p>
      </div>
    </li>
  {/each}
</ul>

<style>
  ul {
    padding-block: 4px;
  }
  li {
    display: grid;
    grid-template-columns: 64px minmax(0, 1fr);
    align-items: baseline;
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
