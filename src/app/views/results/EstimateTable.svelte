<script lang="ts">
  import type { Field } from '../../../models/description';
  import { count, fixed } from '../../../report/format';
  import { QUANTITY_LABELS } from '../../labels';
  import { reachable } from '../../widgets/focus';

  type Quantity = keyof typeof QUANTITY_LABELS;

  const { row, title }: { row: Partial<Record<Field<Quantity>, number>>; title: string } = $props();
  const quantities = $derived((Object.keys(QUANTITY_LABELS) as Quantity[]).filter((name) => `${name}Se` in row));
  const sampled = $derived(quantities.some((name) => `${name}Low` in row));
</script>

{#if quantities.length > 0}
  <div class="scroll" {@attach reachable}>
    <table aria-label="Estimates for {title}">
      <thead>
        <tr>
          <th>{title}</th><th>Estimate</th><th>Std. error</th>
          {#if sampled}<th>90% interval</th><th>R-hat</th><th>ESS</th>{/if}
        </tr>
      </thead>
      <tbody>
        {#each quantities as name (name)}
          <tr>
            <th scope="row">{QUANTITY_LABELS[name]}</th>
            <td>{fixed(row[name]!)}</td><td>{fixed(row[`${name}Se`]!, 3)}</td>
            {#if sampled}
              <td>{fixed(row[`${name}Low`]!)} to {fixed(row[`${name}High`]!)}</td>
              <td>{fixed(row[`${name}RHat`] ?? NaN, 3)}</td>
              <td>{count(row[`${name}EffectiveDraws`] ?? NaN)}</td>
            {/if}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
{/if}
