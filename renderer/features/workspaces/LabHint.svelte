<script lang="ts">
  import { prediction } from '../../app/prediction.svelte'
  import Section from '../../components/Section.svelte'

  const MISTAKES = [
    ['hostpath', 'nfs'],
    ['2379', '2380'],
    ['-3.11.0', '-3.10.0'],
  ]
</script>

{#if prediction.verdict?.outcome === 'pass' && !prediction.problem}
  <Section title="Try breaking it">
    <p class="muted">The prediction follows as you type. Each of these edits fails a different phase.</p>
    <ul>
      {#each MISTAKES as [right, wrong] (right)}<li>Change <code>{right}</code> to <code>{wrong}</code></li>{/each}
    </ul>
  </Section>
{/if}

<style>
  li + li {
    margin-top: 4px;
  }
  code {
    padding: 1px 4px;
    border-radius: 4px;
    background: var(--hover);
  }
</style>
