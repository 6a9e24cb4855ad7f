<script lang="ts">
  import type { Finding, Verdict } from '../../../simulator/explain/verdict'
  import { askText } from '../../app/ask'
  import { workspace } from '../../app/workspace.svelte'
  import Causes from './Causes.svelte'
  import Fixes from './Fixes.svelte'
  import Item from './Item.svelte'
  import { phaseTitle } from './wording'

  const { finding, verdict }: { finding: Finding; verdict: Verdict } = $props()

  async function silence({ key, message }: Finding): Promise<void> {
    const field = { label: 'Why is it harmless here?' }
    const reason = await askText({ title: 'Silence this finding', text: message, action: 'Silence', field })
    if (reason) await workspace.update({ silenced: { ...workspace.current.silenced, [key]: reason.trim() } })
  }

  function restore({ key }: Finding): Promise<void> {
    const { [key]: _reason, ...silenced } = workspace.current.silenced
    return workspace.update({ silenced })
  }
</script>

<Item status={finding.severity}>
  <p>{finding.message}</p>
  {#if finding.silenced === undefined}
    {#if finding.seen}<p class="small"><span class="muted">Seen:</span> {finding.seen}</p>{/if}
    {#if finding.wanted}<p class="small"><span class="muted">Wanted:</span> {finding.wanted}</p>{/if}
    {#if finding.advice}<p class="small muted">{finding.advice}</p>{/if}
    {#if finding.causes.length > 0}<Causes causes={finding.causes} />{/if}
    <Fixes fixes={finding.fixes} subject={finding.key} />
  {:else}
    <p class="small"><span class="muted">Silenced because:</span> {finding.silenced}</p>
  {/if}
  <p class="row small muted">
    <span class="grow truncate">{[phaseTitle(verdict, finding.phase) ?? [], finding.id].flat().join(' · ')}</span>
    {#if finding.silenced === undefined}
      <button class="link" onclick={() => silence(finding)}>Silence…</button>
    {:else}
      <button class="link" onclick={() => restore(finding)}>Count it again</button>
    {/if}
  </p>
</Item>
