<script lang="ts">
  import { tick } from 'svelte';
  import type { Review } from '../../../../analysis/review/review';
  import { count } from '../../../../report/format';
  import { describeGroups, describeRest } from '../../../../report/review/questions-evidence-words';
  import {
    QUESTION_COLUMNS,
    questionRows,
    STATUSES,
    type QuestionRow,
    type Status,
  } from '../../../../report/review/questions-rows';
  import type { ReviewState } from '../../../state/review.svelte';
  import SortableTable from '../../../widgets/SortableTable.svelte';
  import type { Column } from '../../../widgets/sorting';
  import { BADGES } from './badges';
  import QuestionPage from './QuestionPage.svelte';

  const { reviewing, review }: { reviewing: ReviewState; review: Review } = $props();
  const statuses = Object.keys(STATUSES) as Status[];
  const rows = $derived(questionRows(review));
  const counts = $derived(statuses.map((status) => rows.filter((row) => row.status === status).length));
  let chosen = $state<Status | null>(null);
  // A decision can empty the chosen kind.
  const only = $derived(chosen && counts[statuses.indexOf(chosen)] > 0 ? chosen : null);
  /** The list as it stood when a question was opened from it, so that a decision does not reshuffle the walk. */
  let walk = $state.raw<number[] | null>(null);
  let opener: Element | null = null;

  const [id, advice, why, ...figures] = QUESTION_COLUMNS;
  const columns: Column<QuestionRow>[] = $derived([
    id,
    { ...advice, rank: ({ status }) => statuses.indexOf(status), badge: ({ status }) => BADGES[status] },
    { ...why, wide: true, quotes: true },
    ...(['text', 'topic'] as const)
      .filter((field) => review.items.some((item) => item[field]))
      .map((field) => ({
        label: field === 'text' ? 'Text' : 'Topic',
        value: ({ item }: QuestionRow) => review.items[item][field],
        math: field === 'text',
        wide: field === 'text',
      })),
    // The text needs the room of the fit statistics, which each question's page has too.
    ...(review.items.some(({ text }) => text) ? figures.slice(0, 3) : figures),
  ]);

  function open(row: QuestionRow, listed: QuestionRow[]): void {
    [reviewing.item, walk, opener] = [row.item, listed.map(({ item }) => item), document.activeElement];
  }

  async function close(): Promise<void> {
    reviewing.item = walk = null;
    await tick();
    if (opener instanceof HTMLElement) opener.focus();
  }
</script>

{#if reviewing.item !== null}
  <QuestionPage {reviewing} {review} {rows} {walk} onclose={close} />
{/if}
<!-- Only hidden, so that it keeps its order, search and page. -->
<section class="card stack" style:display={reviewing.item === null ? null : 'none'}>
  <SortableTable
    rows={only ? rows.filter(({ status }) => status === only) : rows}
    {columns}
    label="Questions"
    onpick={open}
  >
    <div class="row small filters" role="group" aria-label="Advice to list">
      <button aria-pressed={!only} onclick={() => (chosen = null)}>All {count(rows.length)}</button>
      {#each statuses as status, at (status)}
        {#if counts[at] > 0}
          <button aria-pressed={only === status} onclick={() => (chosen = status)}>
            {STATUSES[status]}
            {count(counts[at])}
          </button>
        {/if}
      {/each}
    </div>
  </SortableTable>
  <p class="small muted">
    Open a question to see the evidence, and to rekey or drop it. {describeRest(review.questions)}
    {#if review.questions.groups.length > 0}{describeGroups(review.questions)}{/if}
  </p>
</section>

<style>
  .filters {
    gap: 6px;
    margin-right: auto;
  }
  button {
    padding: 2px 11px;
    border: 1px solid var(--line-strong);
    border-radius: 99px;
  }
  [aria-pressed='true'] {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--on-accent);
  }
</style>
