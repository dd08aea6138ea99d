<script lang="ts">
  const PATHS = {
    lock: 'M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3',
    file: 'M6 3h8l5 5v13H6zM14 3v5h5M9.5 13h6M9.5 17h6',
    download: 'M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14',
  };

  const { name, size = 15 }: { name: keyof typeof PATHS; size?: number } = $props();
</script>

<svg viewBox="0 0 24 24" width={size} height={size} stroke-width={size > 24 ? 1.3 : 2} aria-hidden="true">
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
