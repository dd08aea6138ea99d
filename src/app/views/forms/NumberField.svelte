<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';

  interface Props extends HTMLInputAttributes {
    label: string;
    unit?: string;
    value: number | null;
  }

  let { label, unit, value = $bindable(), ...attributes }: Props = $props();
</script>

<label class="small">
  {label}
  <span>
    <input type="number" min="0" aria-label={label} {...attributes} bind:value /> <span class="muted">{unit}</span>
  </span>
</label>

<style>
  label {
    display: grid;
    gap: 4px;
  }
  input {
    width: 92px;
    margin-right: 2px;
  }
  input:disabled {
    opacity: 0.5;
  }
</style>
