<script lang="ts">
  import type { BankOverview } from '../../../analysis/bank-overview';
  import { FEWEST_KNOWN } from '../../../models/questions/results';
  import { count } from '../../../report/format';
  import type { Workspace } from '../../state/workspace.svelte';
  import RunStatus from '../RunStatus.svelte';
  import SetupForm from '../setup/SetupForm.svelte';
  import ForecastResults from './ForecastResults.svelte';
  import QuestionsInput from './QuestionsInput.svelte';

  const { workspace, bank }: { workspace: Workspace; bank: BankOverview } = $props();
  const { newQuestions } = $derived(workspace);
</script>

{#if bank.worded < FEWEST_KNOWN}
  <h1>New questions</h1>
  <p class="notice" role="status">
    A new question is forecast from its text, by what the text of your known questions tells. These files have no such
    text. On the Data step, add a file with the columns <code>item</code> and <code>text</code>.
  </p>
{:else if workspace.run}
  <RunStatus run={workspace.run} detail={workspace.run.detail} onstop={() => workspace.stop()} />
{:else if newQuestions.result && !newQuestions.editing}
  <ForecastResults {...newQuestions.result} onedit={() => (newQuestions.editing = true)} />
{:else}
  <SetupForm
    {workspace}
    job="forecast"
    title="New questions"
    summary="Forecast how many will get them right and how long they will take, from the {count(
      bank.worded,
    )} questions that you know."
  >
    {#snippet actions()}
      {#if newQuestions.result}
        <button type="button" class="button" onclick={() => (newQuestions.editing = false)}>
          Back to the last forecast
        </button>
      {/if}
      <button class="button primary" disabled={!newQuestions.given && bank.waiting === 0}>Forecast</button>
    {/snippet}
    {#if newQuestions.stopped}
      <p class="notice" role="status">The forecast was stopped. Your questions are still here.</p>
    {/if}
    <QuestionsInput
      {newQuestions}
      waiting={bank.waiting}
      onchoose={(files) => workspace.intake.chooseQuestions(files)}
    />
  </SetupForm>
{/if}
