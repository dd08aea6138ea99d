<script lang="ts">
  import { plot, type PlotOptions } from '@observablehq/plot';
  import { describeAsImage } from '../../charts/as-image';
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
  let shownHeight = $state(0);
  let figure: ReturnType<typeof plot>;

  /** Each chart is drawn in a task of its own, since a view's charts together would hold up the page. */
  function draw(holder: HTMLElement): (() => void) | void {
    if (width === 0 || shownHeight === 0) return;
    const sized = { ...options, width: Math.round((width * height) / shownHeight), height, ariaLabel: label };
    const timer = setTimeout(() => {
      figure = plot(sized);
      describeAsImage(figure);
      figure.addEventListener('click', () => figure.value && onpick?.(figure.value));
      holder.replaceChildren(figure);
    });
    return () => clearTimeout(timer);
  }
</script>

<div class="chart">
  <div
    class="holder"
    bind:clientWidth={width}
    bind:clientHeight={shownHeight}
    style:--height={height}
    {@attach draw}
  ></div>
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
    top: -6px;
    right: 0;
  }
  /* A plot is drawn with 12 px labels, and enlarged until they match the page's least text. */
  .holder {
    height: calc(var(--height) / 12 * var(--least-text));
  }
  .holder :global(svg) {
    width: 100%;
    height: 100%;
    --plot-background: var(--surface);
    overflow: visible;
  }
</style>
