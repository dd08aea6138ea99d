<script lang="ts">
  const PATHS = {
    lock: 'M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3',
    file: 'M6 3h8l5 5v13H6zM14 3v5h5M9.5 13h6M9.5 17h6',
    download: 'M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14',
    light:
      'M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M17.6 17.6 19 19M5 19l1.4-1.4M17.6 6.4 19 5',
    dark: 'M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z',
  };

  const { name, size = 15 }: { name: keyof typeof PATHS; size?: number } = $props();
</script>

<svg
  viewBox="0 0 24 24"
  style:width="{size / 16}rem"
  style:height="{size / 16}rem"
  stroke-width={size > 24 ? 1.3 : 2}
  aria-hidden="true"
>
  <path d={PATHS[name]} />
</svg>

<style>
  svg {
    flex: none;
    fill: none;
    stroke: currentColor;
    stroke-linecap: round;
    stroke-linejoin: round;
    vertical-align: -2px;
  }
</style>
