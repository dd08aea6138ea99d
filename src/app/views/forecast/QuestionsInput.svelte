<script lang="ts">
  import { count } from '../../../report/format';
  import type { NewQuestions } from '../../state/new-questions.svelte';
  import FileButton from '../../widgets/FileButton.svelte';
  import Icon from '../../widgets/Icon.svelte';

  interface Props {
    newQuestions: NewQuestions;
    /** The loaded items with few answers or none. */
    waiting: number;
    onchoose: (files: File[]) => void;
  }

  const { newQuestions, waiting, onchoose }: Props = $props();
</script>

<section class="card stack">
  <div class="row spread">
    <h2>Paste a question on each line, or drop a file</h2>
    <FileButton label="Choose a file" {onchoose} />
  </div>
  {#if newQuestions.file}
    <p class="row file">
      <span><Icon name="file" /> {newQuestions.file.name}</span>
      <button type="button" class="link small" onclick={() => (newQuestions.file = null)}>Remove</button>
    </p>
  {:else}
    <!-- A browser's spelling service would be sent the questions. -->
    <textarea
      aria-label="New questions"
      rows="7"
      autocomplete="off"
      spellcheck="false"
      placeholder="What is 35% of 180?"
      bind:value={newQuestions.pasted}></textarea>
  {/if}
  <p class="small muted">
    A table with the columns <code>item</code> and <code>text</code> may also give <code>options</code> and
    <code>topic</code>, and a pilot’s <code>n</code>, <code>p_correct</code> and <code>mean_seconds</code>.
    {#if waiting > 0}
      Leave this empty to forecast the {waiting > 1 ? `${count(waiting)} questions` : 'question'} in your files with few answers
      or none.
    {/if}
  </p>
</section>

<style>
  textarea,
  .file {
    padding: 10px 12px;
    border: 1px solid var(--line-strong);
    border-radius: 8px;
    overflow-wrap: anywhere;
  }
  textarea {
    width: 100%;
    line-height: inherit;
  }
</style>
