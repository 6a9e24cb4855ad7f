<script lang="ts">
  /** Paragraphs are set apart by a blank line, and code is in backticks. */
  const { text }: { text: string } = $props()
</script>

{#each text.split(/\n\s*\n/) as paragraph, at (at)}
  <p>
    {#each paragraph.split('`') as part, index (index)}{#if index % 2}<code>{part}</code>{:else}{part}{/if}{/each}
  </p>
{/each}

<style>
  code {
    padding: 0 3px;
    border-radius: 4px;
    background: var(--hover);
  }
</style>
