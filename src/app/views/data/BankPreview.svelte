<script lang="ts">
  import type { KnownQuestion } from '../../../models/questions/results';
  import { count, percent, seconds } from '../../../report/format';
  import { reachable } from '../../widgets/focus';
  import MathText from '../../widgets/MathText.svelte';

  const { questions }: { questions: KnownQuestion[] } = $props();
</script>

<div class="scroll" {@attach reachable}>
  <table aria-label="First questions">
    <thead>
      <tr><th>Question</th><th class="text">Text</th><th>Answers</th><th>Correct</th><th>Mean time</th></tr>
    </thead>
    <tbody>
      {#each questions as { id, text, answered, shareCorrect, meanSeconds } (id)}
        <tr>
          <td>{id}</td>
          <td class="text wide"><div class="clipped"><MathText {text} /></div></td>
          <td>{count(answered)}</td>
          <td>{percent(shareCorrect)}</td>
          <td>{seconds(meanSeconds)}</td>
        </tr>
      {/each}
    </tbody>
  </table>
</div>
