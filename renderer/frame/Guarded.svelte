<script lang="ts">
  import type { Component } from 'svelte'
  import { messageOf } from '../app/toasts.svelte'
  import Banner from '../components/Banner.svelte'
  import Button from '../components/Button.svelte'

  // A fault in one part of the window must not take the editor, and its unsaved text, down with it.
  const { component: Part, props }: { component: Component; props?: object } = $props()
</script>

<svelte:boundary onerror={(error) => console.error(error)}>
  <Part {...props} />
  {#snippet failed(error, reset)}
    <Banner tone="error">
      This part of the window failed: {messageOf(error)}
      {#snippet actions()}<Button small onclick={reset}>Try again</Button>{/snippet}
    </Banner>
  {/snippet}
</svelte:boundary>
