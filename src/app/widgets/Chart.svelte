<script lang="ts">
  import { plot, type PlotOptions } from '@observablehq/plot';
  import DownloadButton from './DownloadButton.svelte';
  import { standaloneSvg } from './standalone-svg';

  interface Props {
    options: PlotOptions;
    height: number;
    label: string;
    /** Called with the row under the pointer. */
    onpick?: (row: unknown) => void;
  }

  const { options, height, label, onpick }: Props = $props();
  const name = $derived(`${label.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')}.svg`);
  let width = $state(0);
  let figure: ReturnType<typeof plot>;

  function draw(holder: HTMLElement): void {
    if (width === 0) return;
    figure = plot({ ...options, width, height, ariaLabel: label });
    figure.setAttribute('role', 'img');
    figure.addEventListener('click', () => figure.value && onpick?.(figure.value));
    holder.replaceChildren(figure);
  }
</script>

<div class="chart">
  <div class="holder" bind:clientWidth={width} style:height="{height}px" {@attach draw}></div>
  <span><DownloadButton {name} contents={() => standaloneSvg(figure)} /></span>
</div>

<style>
  .chart {
    position: relative;
    min-width: 0;
    color: var(--muted);
  }
  span {
    position: absolute;
    top: -4px;
    right: 0;
  }
  .holder :global(svg) {
    --plot-background: var(--surface);
    overflow: visible;
  }
</style>
