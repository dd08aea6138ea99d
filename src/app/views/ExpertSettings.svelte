<script lang="ts">
  import { RANGES } from '../../jobs/settings';
  import { ENGINE_LABELS } from '../../models/deep/engine';
  import type { Workspace } from '../state/workspace.svelte';

  const { workspace }: { workspace: Workspace } = $props();
  const { settings, gpu } = $derived(workspace);

  const NUMBERS = [
    ['experts', 'Experts of each kind'],
    ['alpha', 'Weight on scores (α)'],
    ['seed', 'Seed'],
  ] as const;
  const GPU_NOTES = {
    hardware: 'Automatic times both engines on this exam, and takes the faster.',
    software: 'WebGPU is only emulated here, and is very slow, so Automatic uses WebAssembly SIMD.',
    none: 'This browser offers no WebGPU, so training uses WebAssembly SIMD.',
  };
</script>

<details class="card">
  <summary>Expert settings</summary>
  <div class="columns small fields">
    <label>
      Model
      <select bind:value={workspace.model}>
        <option value="mtdirt-etf">MTDIRT-ETF</option>
        <option value="mtdirt">MTDIRT (no text)</option>
      </select>
    </label>
    <label>
      Engine
      <select bind:value={settings.engine}>
        <option value="auto">Automatic</option>
        <option value="simd">{ENGINE_LABELS.simd}</option>
        <option value="webgpu" disabled={gpu === 'none'}>{ENGINE_LABELS.webgpu}</option>
      </select>
    </label>
    <label>
      Hold out
      <select bind:value={settings.holdOut}>
        <option value="cells">Single responses</option>
        <option value="items">Whole questions</option>
        <option value="persons">Half of a student’s responses</option>
      </select>
    </label>
    {#each NUMBERS as [name, label] (name)}
      {const { least, most, whole } = $derived(RANGES[name])}
      <label>
        {label} <input type="number" min={least} max={most} step={whole ? 1 : 0.05} bind:value={settings[name]} />
      </label>
    {/each}
  </div>
  <p class="small muted">{GPU_NOTES[gpu]}</p>
</details>

<style>
  summary {
    cursor: pointer;
    font-weight: 600;
  }
  .fields {
    --least: 160px;
    margin-block: 14px 10px;
  }
  label {
    display: grid;
    gap: 4px;
  }
</style>
