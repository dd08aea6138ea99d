<script lang="ts">
  import type { Review } from '../../../analysis/review/review';
  import { messageOf } from '../../../dataset/input-error';
  import { REVIEW_TABLES } from '../../../report/review/files';
  import type { ReviewState } from '../../state/review.svelte';
  import DownloadButton from '../../widgets/DownloadButton.svelte';
  import Icon from '../../widgets/Icon.svelte';
  import { useSave } from '../../widgets/save';

  const { reviewing, review }: { reviewing: ReviewState; review: Review } = $props();
  const save = useSave();
  let writing = $state(false);

  async function saveReport(): Promise<void> {
    writing = true;
    await reviewing.report().then(
      (report) => save('report.html', report),
      (error) => (reviewing.error = `The report could not be written: ${messageOf(error)}`),
    );
    writing = false;
  }
</script>

<!-- A file that lacked the latest decision would hold wrong marks. -->
<fieldset class="row" disabled={reviewing.stale} aria-label="Downloads">
  <DownloadButton name="items.csv" contents={() => REVIEW_TABLES['items.csv'](review)} label="Questions CSV" />
  <DownloadButton name="persons.csv" contents={() => REVIEW_TABLES['persons.csv'](review)} label="Students CSV" />
  <DownloadButton name="gradebook.csv" contents={() => REVIEW_TABLES['gradebook.csv'](review)} label="Gradebook" />
  <button class="button primary" disabled={writing} onclick={saveReport}>
    <Icon name="download" />
    {writing ? 'Writing…' : 'Report'}
  </button>
  <label class="small"><input type="checkbox" bind:checked={reviewing.hideIds} /> No student ids in the report</label>
</fieldset>

<style>
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  input {
    vertical-align: -2px;
  }
</style>
