<script lang="ts" generics="Row extends { id: string }">
  import { MOST_DOTS, traitHistogram, traitScatter, type Axis } from '../../../charts/trait-plots';
  import { count } from '../../../report/format';
  import Chart from '../../widgets/Chart.svelte';

  interface Props {
    rows: Row[];
    /** What a row is, in the plural. */
    counted: string;
    /** One or two. */
    axes: Axis<Row>[];
    selected: Row | null;
  }

  let { rows, counted, axes, selected = $bindable() }: Props = $props();
  const [x, y] = $derived(axes);
</script>

<h2>{x.label}{y ? ` and ${y.label.toLowerCase()}` : ''}</h2>
{#if y}
  <Chart
    options={traitScatter(rows, x, y, selected)}
    height={260}
    label="{y.label} against {x.label}"
    onpick={(row) => (selected = row as Row)}
  />
  {#if rows.length > MOST_DOTS}
    <p class="small muted">The dots are an even sample of the {count(rows.length)} {counted.toLowerCase()}.</p>
  {/if}
{/if}
<div class="columns" style:--least="11.25rem">
  {#each axes as axis (axis.label)}
    <Chart options={traitHistogram(rows, axis, counted)} height={y ? 150 : 300} label="{counted} by {axis.label}" />
  {/each}
</div>
