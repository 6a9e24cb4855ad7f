<script lang="ts">
  import X from '@lucide/svelte/icons/x'
  import { dialogs } from '../app/dialogs.svelte'
  import { toasts, type Toast } from '../app/toasts.svelte'
  import Button from '../components/Button.svelte'
  import StatusMark from '../components/StatusMark.svelte'

  const MARKS = { info: 'info', pass: 'ok', error: 'error' } as const

  function act(toast: Toast): void {
    toasts.dismiss(toast)
    void toast.action?.run()
  }

  /** Only a popover can lie over a modal dialog, and only if it was shown after it. */
  function raise(element: HTMLElement): () => void {
    void [toasts.shown, dialogs.open]
    element.showPopover()
    return () => element.isConnected && element.hidePopover()
  }
</script>

<div class="toasts stack" popover="manual" aria-live="polite" {@attach raise}>
  {#each toasts.shown as toast (toast)}
    <div class="toast row" role={toast.tone === 'error' ? 'alert' : 'status'}>
      <StatusMark status={MARKS[toast.tone ?? 'info']} />
      <p class="grow">{toast.text}</p>
      {#if toast.action}<Button small onclick={() => act(toast)}>{toast.action.title}</Button>{/if}
      <Button kind="ghost" small icon={X} label="Dismiss" onclick={() => toasts.dismiss(toast)} />
    </div>
  {/each}
</div>

<style>
  .toasts {
    inset: auto 0 68px;
    align-items: center;
    margin: 0 auto;
    padding: 0;
    overflow: visible;
    border: 0;
    background: none;
    color: inherit;
  }
  .toast {
    max-width: 560px;
    padding: 8px 8px 8px 12px;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--raised);
    box-shadow: var(--shadow);
    overflow-wrap: anywhere;
  }
</style>
