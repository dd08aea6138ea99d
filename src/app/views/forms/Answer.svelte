<script lang="ts">
  import type { Assembled } from '../../../analysis/assembly/outcome';
  import { formLine, informationPlot, scorePlot, totalTimePlot } from '../../../charts/form-plots';
  import { checksOf } from '../../../report/assembly/checks';
  import { ASSEMBLY_TABLES, figureColumns } from '../../../report/assembly/tables';
  import { notesOf, sizeText, verdictText } from '../../../report/assembly/words';
  import type { FormsState } from '../../state/forms.svelte';
  import Cautions from '../../widgets/Cautions.svelte';
  import Chart from '../../widgets/Chart.svelte';
  import DownloadButton from '../../widgets/DownloadButton.svelte';
  import TableCard from '../../widgets/TableCard.svelte';
  import { recordsCsv } from '../../../report/csv';
  import FormQuestions from './FormQuestions.svelte';

  interface Props {
    assembling: FormsState;
    assembled: Assembled;
    finished: boolean;
    /** Whether the review's decisions, or who has extra time, have changed since. */
    outdated: boolean;
  }

  const { assembling, assembled, finished, outdated }: Props = $props();
  const { forms, request } = $derived(assembled);
  const columns = $derived(figureColumns(assembled));
  const charts = $derived([
    { title: 'How well each form measures', options: informationPlot(assembled) },
    { title: 'How hard each form is', options: scorePlot(assembled) },
    ...(forms[0].totals ? [{ title: 'How long each form takes', options: totalTimePlot(assembled) }] : []),
  ]);
  const cautions = $derived([
    ...(outdated ? ['These forms were assembled before your latest changes in the review. Assemble them again.'] : []),
    ...(finished || assembling.running
      ? []
      : ['It was stopped. These are the best forms so far, and they keep every constraint.']),
    ...notesOf(assembled),
  ]);
</script>

{#if !assembling.running}
  <div class="row spread">
    <div>
      <h1>{sizeText(request)}</h1>
      <p class="muted">{verdictText(assembled)}</p>
    </div>
    <div class="row">
      <DownloadButton
        name="forms.csv"
        contents={() => recordsCsv(ASSEMBLY_TABLES.forms(assembled))}
        label="Forms CSV"
      />
      <button class="button" onclick={() => (assembling.editing = true)}>Change the request</button>
    </div>
  </div>
{/if}
<Cautions {cautions} />

<div class="columns" style:--least="19rem">
  {#each charts as { title, options } (title)}
    <section class="card stack">
      <h2>{title}</h2>
      <Chart {options} height={230} label={title} />
    </section>
  {/each}
</div>

<TableCard title="The forms side by side" name="figures" records={() => ASSEMBLY_TABLES.figures(assembled)}>
  <thead>
    <tr>
      <th>Form</th>{#each columns as { label } (label)}<th>{label}</th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each forms as form, at (at)}
      {const { stroke, strokeDasharray } = $derived(formLine(at))}
      <tr>
        <td>
          <svg width="40" height="8" aria-hidden="true">
            <path d="M0 2h36" style:stroke stroke-width="3" stroke-dasharray={strokeDasharray} />
          </svg>
          Form {at + 1}
        </td>
        {#each columns as { label, value, format } (label)}<td>{format(value(form))}</td>{/each}
      </tr>
    {/each}
  </tbody>
</TableCard>

<TableCard
  title="Achieved against asked"
  name="constraints"
  records={() => ASSEMBLY_TABLES.constraints(assembled)}
  note="Information is how precisely a form measures: the error in a student’s ability is about one over its square root. Each match gives the widest gap between two forms, for weak, average and able students alike."
>
  <thead><tr><th>Constraint</th><th class="text">Asked</th><th class="text">Achieved</th><th>Verdict</th></tr></thead>
  <tbody>
    {#each checksOf(assembled) as check, at (at)}
      <tr>
        <th scope="row">{check.constraint}</th>
        <td class="text"><span class="words">{check.asked}</span></td>
        <td class="text"><span class="words">{check.achieved}</span></td>
        <td><span class={['badge', { caution: check.verdict === 'missed' }]}>{check.verdict}</span></td>
      </tr>
    {/each}
  </tbody>
</TableCard>

<FormQuestions {assembling} {assembled} />

<style>
  /* On a phone, the verdicts would otherwise be out of sight. */
  .words {
    white-space: normal;
  }
</style>
