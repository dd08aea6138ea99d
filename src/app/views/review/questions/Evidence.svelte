<script lang="ts">
  import type { QuestionPage } from '../../../../analysis/review/questions/page';
  import type { QuestionReview, QuestionsReview } from '../../../../analysis/review/questions/questions';
  import { answerTimesPlot, optionsPlot, responseCurvePlot } from '../../../../charts/question-plots';
  import {
    CAPTIONS,
    describeFit,
    describeGroups,
    describeRest,
    describeTimes,
    DIF_NOTE,
    fitNumbers,
    questionFigures,
  } from '../../../../report/review/questions-evidence-words';
  import { DIF_COLUMNS, gravestFirst } from '../../../../report/review/questions-rows';
  import Chart from '../../../widgets/Chart.svelte';
  import Figures from '../../../widgets/Figures.svelte';
  import { reachable } from '../../../widgets/focus';

  const { page, row, review }: { page: QuestionPage; row: QuestionReview; review: QuestionsReview } = $props();
  const charts = $derived(
    [
      { label: 'Right answers by ability', options: responseCurvePlot(page), caption: CAPTIONS.curve },
      row.options.length > 0 && {
        label: 'Options by ability',
        options: optionsPlot(page, row),
        caption: CAPTIONS.options,
      },
      page.times && { label: 'Time taken', options: answerTimesPlot(page.times), caption: describeTimes(page.times) },
    ].filter((chart) => !!chart),
  );
  const comparisons = $derived(gravestFirst(row.dif));
</script>

<div class="stack">
  <div class="columns" style:--least="18rem">
    {#each charts as { label, options, caption } (label)}
      <section class="card stack">
        <h2>{label}</h2>
        <Chart {options} height={230} {label} />
        <p class="small muted">{caption}</p>
      </section>
    {/each}
  </div>
  <section class="card stack" aria-label="Statistics">
    <Figures figures={questionFigures(row)} />
    <p>{describeFit(row)}</p>
    <p class="small muted">{fitNumbers(row)} {describeRest(review)}</p>
  </section>
  {#if review.groups.length > 0}
    <section class="card stack" aria-label="Groups">
      <h2>Groups</h2>
      {#if comparisons.length > 0}
        <div class="scroll" {@attach reachable} style:max-height="320px">
          <table aria-label="Groups">
            <thead>
              <tr>
                {#each DIF_COLUMNS as { label, format } (label)}<th class={{ text: !format }}>{label}</th>{/each}
              </tr>
            </thead>
            <tbody>
              {#each comparisons as comparison (comparison.group)}
                <tr>
                  {#each DIF_COLUMNS as { value, format } (value)}<td class={{ text: !format }}>
                      {format?.(value(comparison) as number) ?? value(comparison)}
                    </td>{/each}
                </tr>
              {/each}
            </tbody>
          </table>
        </div>
      {:else}
        <p>The groups could not be compared on this question.</p>
      {/if}
      <p class="small muted">{describeGroups(review)} {comparisons.length > 0 ? DIF_NOTE : ''}</p>
    </section>
  {/if}
</div>
