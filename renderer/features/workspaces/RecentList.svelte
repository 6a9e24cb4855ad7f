<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash'
  import type { Workspace } from '../../../electron/service/workspaces/workspace'
  import { api } from '../../app/api.svelte'
  import { confirm } from '../../app/ask'
  import { timeAgo } from '../../app/format'
  import { workspace } from '../../app/workspace.svelte'
  import Banner from '../../components/Banner.svelte'
  import Button from '../../components/Button.svelte'
  import { recent } from './recent.svelte'

  void recent.refresh()

  async function remove({ id, name, origin }: Workspace): Promise<void> {
    const files =
      origin === 'site' ? 'Your inventory and playbooks stay where they are.' : 'So is its copy of the inventory.'
    const text = `Its history, its unsaved text and the record of its runs are deleted. ${files}`
    if (!(await confirm({ title: `Remove ${name}?`, text, action: 'Remove', danger: true }))) return
    await api.workspaces.remove(id)
    await recent.refresh()
  }
</script>

{#if recent.workspaces.length > 0 || recent.unreadable.length > 0}
  <section class="stack" aria-label="Recent workspaces">
    <h2 class="caption">Recent workspaces</h2>
    <ul>
      {#each recent.workspaces as item (item.id)}
        <li class="row">
          <button class="row grow" onclick={() => workspace.open(item.id)}>
            <strong class="truncate">{item.name}</strong>
            <span class="grow truncate muted small">{item.origin === 'site' ? item.inventories.join(', ') : ''}</span>
            <span class="when muted small">{timeAgo(item.openedAt)}</span>
          </button>
          <Button kind="ghost" small icon={Trash} label="Remove {item.name}" onclick={() => remove(item)} />
        </li>
      {/each}
      {#each recent.unreadable as reason, index (index)}<li><Banner tone="warning">{reason}</Banner></li>{/each}
    </ul>
  </section>
{/if}

<style>
  ul {
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--surface);
  }
  li + li {
    border-top: 1px solid var(--border);
  }
  li.row {
    padding-right: 10px;
  }
  li.row:hover {
    background: var(--hover);
  }
  button {
    gap: 12px;
    height: 40px;
    padding: 0 4px 0 18px;
  }
  strong {
    font-weight: 500;
  }
  .when {
    flex: none;
  }
</style>
