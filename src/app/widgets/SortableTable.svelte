<script lang="ts" generics="Row extends { id: string }">
  import { getAbortSignal, type Snippet } from 'svelte';
  import { count } from '../../report/format';
  import { reachable } from './focus';
  import MathText from './MathText.svelte';
  import Sentence from './Sentence.svelte';
  import { sortRows, type Column } from './sorting';

  interface Props {
    rows: Row[];
    /** The first names the row. */
    columns: Column<Row>[];
    label: string;
    selected?: Row | null;
    /** Called with the row pressed, and all that are listed, in their order. */
    onpick?: (row: Row, listed: Row[]) => void;
    /** Controls between the heading and the search. */
    children?: Snippet;
  }

  const PAGE_ROWS = 14;

  let { rows, columns, label, selected = $bindable(), onpick, children }: Props = $props();
  let search = $state('');
  let order = $state.raw<{ column: Column<Row>; direction: 1 | -1 } | null>(null);

  /** It stays until the next order is ready. */
  let lastSorted = $state.raw<Row[] | null>(null);
  $effect(() => {
    const overtaken = getAbortSignal();
    if (order)
      void sortRows(rows, order.column, order.direction).then((own) => overtaken.aborted || (lastSorted = own));
  });
  const sorted = $derived(lastSorted ?? rows);
  const found = $derived.by(() => {
    const wanted = search.trim().toLowerCase();
    const texts = columns.filter(({ format }) => !format);
    return wanted
      ? sorted.filter((row) => texts.some(({ value }) => String(value(row)).toLowerCase().includes(wanted)))
      : sorted;
  });
  let first = $derived(found && 0);

  const hasRow = (at: number): boolean => at >= 0 && at < found.length;

  function turnTo(at: number): void {
    if (hasRow(at)) first = at;
  }

  function sortBy(column: Column<Row>): void {
    const initial = column.format ? -1 : 1;
    order = { column, direction: order?.column === column ? (-order.direction as 1 | -1) : initial };
  }
</script>

<div class="row spread">
  <h2>{label}</h2>
  {@render children?.()}
  <input
    type="search"
    class="small"
    placeholder="Search"
    autocomplete="off"
    spellcheck="false"
    aria-label="Search {label.toLowerCase()}"
    bind:value={search}
  />
</div>
<div class="scroll" {@attach reachable}>
  <table aria-label={label}>
    <thead>
      <tr>
        {#each columns as column (column)}
          {const direction = $derived(order?.column === column ? order.direction : 0)}
          <th
            class={{ text: !column.format }}
            aria-sort={direction ? (direction > 0 ? 'ascending' : 'descending') : undefined}
          >
            <button onclick={() => sortBy(column)}>
              {column.label}<span class={['arrow', { idle: !direction }]} aria-hidden="true">
                {['↓', '↕', '↑'][direction + 1]}
              </span>
            </button>
          </th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each found.slice(first, first + PAGE_ROWS) as row (row.id)}
        <tr class={{ selected: row === selected }} onclick={() => (onpick ? onpick(row, found) : (selected = row))}>
          <th scope="row" title={row.id}>
            <button aria-pressed={onpick ? undefined : row === selected}>{row.id}</button>
          </th>
          {#each columns.slice(1) as { value, format, aside, math, quotes, badge, wide } (value)}
            <td class={{ text: !format, roomy: wide }}>
              {#if badge}<span class={['badge', badge(row)]}>{value(row)}</span>{:else if math}<MathText
                  text={String(value(row))}
                />{:else if quotes}<Sentence text={String(value(row))} />{:else}{format
                  ? format(value(row) as number)
                  : value(row)}{/if}{#if aside}<span class="muted aside">
                  {aside(row)}
                </span>{/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>
<div class="row spread small muted pager">
  <span aria-live="polite">
    {found.length
      ? `${count(first + 1)}–${count(Math.min(found.length, first + PAGE_ROWS))} of ${count(found.length)}`
      : 'Nothing matches.'}
  </span>
  <span class="row">
    <button class="link" aria-disabled={!hasRow(first - PAGE_ROWS)} onclick={() => turnTo(first - PAGE_ROWS)}>
      Previous
    </button>
    <button class="link" aria-disabled={!hasRow(first + PAGE_ROWS)} onclick={() => turnTo(first + PAGE_ROWS)}>
      Next
    </button>
  </span>
</div>

<style>
  tbody tr {
    cursor: pointer;
  }
  tbody tr:hover {
    background: var(--sunken);
  }
  tbody tr.selected {
    background: var(--accent-soft);
    box-shadow: inset 3px 0 var(--accent);
  }
  .selected th {
    font-weight: 700;
  }
  th,
  td {
    padding: 5px 6px;
  }
  tbody th,
  td.text {
    max-width: 8.5rem;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  td.roomy {
    max-width: 17rem;
  }
  td:has(.aside) {
    white-space: nowrap;
  }
  .aside {
    display: inline-block;
    min-width: 5.6em;
    font-size: var(--least-text);
  }
  /* The cell would clip a ring outside its button. */
  th button {
    min-width: 24px;
    min-height: 24px;
    margin: -2px -4px;
    padding-inline: 4px;
    outline-offset: -2px;
  }
  [aria-sort] {
    color: var(--ink);
  }
  .arrow {
    display: inline-block;
    width: 1em;
    text-align: right;
  }
  .idle {
    opacity: 0.7;
  }
  .pager {
    margin-top: auto;
  }
</style>
