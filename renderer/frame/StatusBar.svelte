<script lang="ts">
  import { count } from '../app/format'
  import { prediction } from '../app/prediction.svelte'
  import { toasts } from '../app/toasts.svelte'
  import StatusMark from '../components/StatusMark.svelte'
  import Slot from './Slot.svelte'

  const { verdict } = $derived(prediction)
</script>

<footer class="row">
  {#if verdict}
    {#if verdict.tree.release}<span title={verdict.tree.root}>Release {verdict.tree.release}</span>{/if}
    <span>
      Simulating Ansible {verdict.ansibleVersion}
    </span>
    <span>{count(verdict.hostCount, 'host')}</span>
  {/if}
  <span class="work row grow" role="status">
    {#if toasts.work[0]}<StatusMark status="running" label="Working" size={13} /> {toasts.work[0].text}{/if}
  </span>
  <Slot name="status-bar" />
</footer>

<style>
  footer {
    flex: none;
    gap: 18px;
    height: 25px;
    padding: 0 14px;
    border-top: 1px solid var(--border);
    color: var(--muted);
    font-size: var(--small);
    white-space: nowrap;
  }
  .work {
    gap: 6px;
    overflow: hidden;
  }
</style>
