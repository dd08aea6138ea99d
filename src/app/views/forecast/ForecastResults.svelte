<script lang="ts">
  import { OUTCOMES, type Forecast, type QuestionForecast } from '../../../models/questions/results';
  import { forecastCsv } from '../../../report/forecast';
  import { count } from '../../../report/format';
  import type { Run } from '../../state/run.svelte';
  import DownloadButton from '../../widgets/DownloadButton.svelte';
  import SortableTable from '../../widgets/SortableTable.svelte';
  import type { Column } from '../../widgets/sorting';
  import CheckCard from './CheckCard.svelte';
  import { FORMATS, interval, TITLES } from './estimates';
  import ForecastCard from './ForecastCard.svelte';

  const { forecast, run, onedit }: { forecast: Forecast; run: Run; onedit: () => void } = $props();
  const { questions, check } = $derived(forecast);
  const outcomes = $derived(OUTCOMES.filter((name) => check[name]));
  let selected: QuestionForecast | null = $derived(questions[0]);

  const pilot: Column<QuestionForecast> = { label: 'Pilot', value: (row) => row.pilot.answered, format: count };
  const columns: Column<QuestionForecast>[] = $derived([
    { label: 'Question', value: (row) => row.id },
    { label: 'Text', value: (row) => row.text, math: true },
    ...outcomes.map((name) => ({
      label: TITLES[name],
      value: (row: QuestionForecast) => row[name]!.expected,
      format: FORMATS[name],
      aside: (row: QuestionForecast) => interval(name, row[name]!),
    })),
    ...(questions.some((row) => row.pilot.answered > 0) ? [pilot] : []),
  ]);
</script>

<div class="row spread">
  <div class="row title">
    <h1>Forecasts</h1>
    <span class="small muted">{run.method.join(' · ')}</span>
  </div>
  <div class="row">
    <DownloadButton name="forecasts.csv" label="Forecasts CSV" contents={() => forecastCsv(forecast)} />
    <button class="button primary" onclick={onedit}>Change the questions</button>
  </div>
</div>

<div class="columns">
  {#each outcomes as name (name)}<CheckCard {name} check={check[name]!} />{/each}
</div>

{#if run.notes.length > 0}
  <div class="notice">
    {#each run.notes as note (note)}<p>{note}</p>{/each}
  </div>
{/if}

<div class="columns top roomy">
  <section class="card stack">
    <SortableTable rows={questions} {columns} label="New questions" bind:selected />
    <p class="small muted">Beside each forecast is its 90% interval.</p>
  </section>
  {#if selected}<ForecastCard question={selected} {check} />{/if}
</div>
