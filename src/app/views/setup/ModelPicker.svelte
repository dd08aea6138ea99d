<script lang="ts">
  import {
    DEFAULT_MODEL,
    lacking,
    MODEL_NAMES,
    MODELS,
    type Contents,
    type ModelName,
  } from '../../../models/catalogue';
  import OptionCard from '../../widgets/OptionCard.svelte';

  const ORDER = [DEFAULT_MODEL, ...MODEL_NAMES.filter((model) => model !== DEFAULT_MODEL)];

  interface Props {
    title: string;
    type: 'radio' | 'checkbox';
    contents: Contents;
    chosen: ModelName[];
    onpick: (model: ModelName) => void;
  }

  const { title, type, contents, chosen, onpick }: Props = $props();
</script>

<section class="card stack">
  <h2>{title}</h2>
  <div class="columns" role={type === 'radio' ? 'radiogroup' : 'group'} aria-label={title}>
    {#each ORDER as model (model)}
      {const lacks = $derived(lacking(model, contents))}
      <OptionCard
        {type}
        name="model"
        title={MODELS[model].label}
        summary={lacks ? `Needs ${lacks === 'text' ? 'the questions’ text' : 'times'}.` : MODELS[model].summary}
        checked={chosen.includes(model)}
        disabled={!!lacks}
        onchange={() => onpick(model)}
      />
    {/each}
  </div>
</section>

<style>
  div {
    --least: 15rem;
    gap: 10px;
  }
</style>
