<script lang="ts">
  const { text }: { text: string } = $props()
</script>

<!-- It takes the focus so that a long one can be scrolled by keyboard. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<pre tabindex={text.length > 300 ? 0 : undefined}>{text.trim()}</pre>

<style>
  pre {
    max-height: 168px;
    padding: 8px 10px;
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--sunken);
    line-height: 1.5;
  }
</style>
