<script lang="ts">
  import X from '@lucide/svelte/icons/x'
  import type { Snippet } from 'svelte'
  import { messageOf } from '../app/toasts.svelte'
  import Banner from './Banner.svelte'
  import Button from './Button.svelte'
  import { modal } from './modal'

  interface Props {
    title: string
    width?: number
    /** A fixed height, for content that scrolls by itself. It then reaches the edges. */
    height?: number
    close(): void
    /** Enter in a field, or a button of type `submit`. What it throws is shown above the buttons. */
    onsubmit?(): unknown
    /** Shown in the same place. */
    error?: string
    children: Snippet
    /** `attempt` does another button's work as `onsubmit` is done. */
    actions?: Snippet<[{ attempt: (work: () => unknown) => unknown; busy: boolean }]>
  }
  const { title, width = 460, height, close, onsubmit, error, children, actions }: Props = $props()

  let dialog: HTMLDialogElement | null
  let refusal = $state<string>()
  let busy = $state(false)

  async function attempt(work: () => unknown): Promise<void> {
    if (busy) return
    ;[busy, refusal] = [true, undefined]
    try {
      await work()
    } catch (thrown) {
      if (!dialog?.isConnected) throw thrown
      refusal = messageOf(thrown)
    } finally {
      busy = false
    }
  }

  function submit(event: Event): void {
    event.preventDefault()
    if (onsubmit) void attempt(onsubmit)
  }
</script>

<dialog
  aria-label={title}
  style:width="{width}px"
  style:height={height && `${height}px`}
  onclose={() => close()}
  bind:this={dialog}
  {@attach modal}
>
  <form class="fill" onsubmit={submit} oninput={() => (refusal = undefined)}>
    <h2>{title}</h2>
    <div class={height ? 'fill' : 'body stack'}>{@render children()}</div>
    {#if refusal ?? error}<div class="refusal"><Banner tone="error">{refusal ?? error}</Banner></div>{/if}
    {#if actions}<footer class="row">{@render actions({ attempt, busy })}</footer>{/if}
    <span class="close"><Button kind="ghost" icon={X} label="Close" onclick={() => close()} /></span>
  </form>
</dialog>

<style>
  dialog {
    display: flex;
    max-width: calc(100vw - 32px);
    max-height: calc(100vh - 32px);
    padding: 0;
    border: 0;
    border-radius: var(--radius-large);
    background: var(--surface);
    box-shadow: var(--shadow);
    color: inherit;
  }
  dialog::backdrop {
    /* Before Chrome 122 a backdrop inherits no variables. */
    background: var(--backdrop, rgb(10 14 24 / 0.45));
  }
  h2 {
    padding: 16px 52px 12px 20px;
    overflow-wrap: anywhere;
  }
  .body {
    gap: 14px;
    padding: 2px 20px 20px;
    overflow: auto;
  }
  .refusal {
    flex: none;
    max-height: 30vh;
    overflow: auto;
  }
  footer {
    justify-content: flex-end;
    padding: 12px 20px;
    border-top: 1px solid var(--border);
    background: var(--sunken);
  }
  .close {
    position: absolute;
    top: 13px;
    right: 12px;
  }
</style>
