<script lang="ts">
  import type { Draft } from '../../state/forms-draft';
  import NumberField from './NumberField.svelte';

  let { draft = $bindable(), hasTimes }: { draft: Draft; hasTimes: boolean } = $props();
</script>

<div class="columns" style:--least="18.75rem">
  <section class="card stack">
    <h2>Size</h2>
    <div class="row fields">
      <NumberField label="Forms" min="1" bind:value={draft.forms} />
      <NumberField label="Questions each" min="1" bind:value={draft.length} />
      <NumberField label="Shared, at most" placeholder="None" bind:value={draft.overlap} />
    </div>
    <p class="small muted">Any two forms share no more than that. Left empty, they share only those in every form.</p>
  </section>
  <section class="card stack">
    <h2>Time</h2>
    <div class="row fields">
      <NumberField
        label="Time limit"
        unit="min"
        step="any"
        placeholder="None"
        disabled={!hasTimes && draft.minutes === null}
        bind:value={draft.minutes}
      />
      <NumberField label="May overrun" unit="%" step="any" disabled={!hasTimes} bind:value={draft.risk} />
    </div>
    <p class="small muted">
      {hasTimes
        ? 'On each form, at most that share of students would need longer.'
        : 'A limit needs each student’s times, and these files have none.'}
    </p>
  </section>
  <section class="card stack">
    <h2>Where to measure best</h2>
    <NumberField label="Pass mark" unit="%" step="any" placeholder="None" bind:value={draft.passMark} />
    <p class="small muted">
      Near a student who would just earn that share of the marks on all your questions. Left empty, over all students.
    </p>
  </section>
</div>

<style>
  .fields {
    gap: 10px 16px;
  }
</style>
