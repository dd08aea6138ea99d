<script lang="ts">
  import { plot, type PlotOptions } from '@observablehq/plot';

  interface Props {
    options: PlotOptions;
    height: number;
    label: string;
    /** Called with the row under the pointer. */
    onpick?: (row: unknown) => void;
  }

  const { options, height, label, onpick }: Props = $props();
  let width = $state(0);

  function draw(holder: HTMLElement): void {
    if (width === 0) return;
    const figure = plot({ ...options, width, height, ariaLabel: label });
    figure.setAttribute('role', 'img');
    figure.addEventListener('click', () => figure.value && onpick?.(figure.value));
    holder.replaceChildren(figure);
  }
</script>

<div bind:clientWidth={width} style:height="{height}px" {@attach draw}></div>

<style>
  div {
    color: var(--muted);
  }
  div :global(svg) {
    --plot-background: var(--surface);
    overflow: visible;
  }
</style>
