<script lang="ts">
  import { onMount } from 'svelte';
  import { REVIEW_TABLES } from '../../../report/review/files';
  import { PARTS } from '../../../report/review/finding';
  import type { Workspace } from '../../state/workspace.svelte';
  import DownloadButton from '../../widgets/DownloadButton.svelte';
  import Tabs from '../../widgets/Tabs.svelte';
  import RunStatus from '../RunStatus.svelte';
  import Summary from './Summary.svelte';

  const { workspace }: { workspace: Workspace } = $props();
  const { reviewing } = $derived(workspace);
  const review = $derived(reviewing.result);

  const TABS = { summary: 'Summary', ...PARTS };
  const open = (label: string): void =>
    void (reviewing.tab = (Object.keys(TABS) as (keyof typeof TABS)[]).find((tab) => TABS[tab] === label)!);

  onMount(() => void (reviewing.result || reviewing.working || reviewing.refresh()));
</script>

{#if reviewing.error}<p class="notice" role="alert">{reviewing.error}</p>{/if}
{#if review}
  <div class="row spread">
    <h1>Review</h1>
    <div class="row">
      <DownloadButton name="items.csv" contents={() => REVIEW_TABLES['items.csv'](review)} label="Questions CSV" />
      <DownloadButton name="persons.csv" contents={() => REVIEW_TABLES['persons.csv'](review)} label="Students CSV" />
    </div>
  </div>
  <Tabs tabs={Object.values(TABS)} label="Review" bind:current={() => TABS[reviewing.tab], open} />
  {#if reviewing.tab === 'summary'}
    <Summary {reviewing} {review} />
  {/if}
{:else if reviewing.working}
  <RunStatus run={{ activity: 'Reviewing', done: null }} detail="" onstop={() => reviewing.stop()} />
{/if}
