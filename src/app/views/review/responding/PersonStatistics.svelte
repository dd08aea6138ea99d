<script lang="ts">
  import type { PersonResponding } from '../../../../analysis/review/responding/flags';
  import { TESTS } from '../../../../analysis/review/responding/tests';
  import { chanceText, fixed } from '../../../../report/format';
  import { TEST_WORDS } from '../../../../report/review/responding-words';

  const { own }: { own: PersonResponding } = $props();
  const rows = $derived.by(() => {
    const { classical, chances } = own;
    const all: [string, number, (value: number) => string][] = [
      ...TESTS.map((test): (typeof all)[number] => [`${TEST_WORDS[test].label}, p`, chances[test], chanceText]),
      ['Least false discovery rate that would flag them', own.falseDiscoveryRate, chanceText],
      ['Speed for their ability, z', own.speed, fixed],
      ['Unusual mix of strengths, z', own.place, fixed],
      ['lz*', classical.lzStar, fixed],
      [`Time χ², on ${classical.timeDf} degrees of freedom`, classical.timeChi2, (value) => fixed(value, 1)],
      ['Preknowledge by scores, z', classical.preknowledgeScore, fixed],
      ['Preknowledge by times, z', classical.preknowledgeTime, fixed],
    ];
    return all.filter(([, value]) => !Number.isNaN(value));
  });
</script>

<details>
  <summary class="small link">The statistics</summary>
  <table aria-label="The statistics">
    <tbody>
      {#each rows as [label, value, format] (label)}
        <tr><th scope="row">{label}</th><td>{format(value)}</td></tr>
      {/each}
    </tbody>
  </table>
</details>

<style>
  summary {
    width: fit-content;
  }
</style>
