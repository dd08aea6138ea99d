<script lang="ts">
  import { version } from '../../../package.json';
  import { keepForOffline } from '../session/offline';

  let kept = $state(keepForOffline());
</script>

<svelte:window ononline={() => (kept = keepForOffline())} />

<footer class="small muted">
  <span>ItemTempo {version}</span>
  <span>
    {#await kept}Preparing to work offline…{:then ready}{ready ? 'Works offline' : 'Needs its site to work'}{/await}
  </span>
  <a href="licences.txt" target="_blank">Credits and licences</a>
</footer>

<style>
  footer {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 4px 24px;
    padding: 0 24px 20px;
  }
  @media print {
    footer {
      display: none;
    }
  }
</style>
