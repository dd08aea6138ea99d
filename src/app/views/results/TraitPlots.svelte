<script lang="ts" generics="Row extends { id: string }">
  import { MOST_DOTS, traitHistogram, traitScatter, type Axis } from '../../../charts/trait-plots';
  import { count } from '../../format';
  import Chart from '../../widgets/Chart.svelte';

  interface Props {
    rows: Row[];
    /** What a row is, in the plural. */
    counted: string;
    score: Axis<Row>;
    /** Null without times. */
    time: Axis<Row> | null;
    selected: Row | null;
  }

  let { rows, counted, score, time, selected = $bindable() }: Props = $props();
  const axes = $derived(time ? [score, time] : [score]);
</script>

{#if time}
  <Chart
    options={traitScatter(rows, score, time, selected)}
    height={260}
    label="{time.label} against {score.label}"
    onpick={(row) => (selected = row as Row)}
  />
  {#if rows.length > MOST_DOTS}<p class="small muted">
      The dots are an even sample of the {count(rows.length)}
      {counted.toLowerCase()}.
    </p>{/if}
{/if}
<div class="columns" style:--least="180px">
  {#each axes as axis (axis.label)}
    <Chart options={traitHistogram(rows, axis, counted)} height={time ? 150 : 300} label="{counted} by {axis.label}" />
  {/each}
</div>
