<script lang="ts">
  import type { Failure, Verdict } from '../../../simulator/explain/verdict'
  import { placeOf, someOf } from '../../app/format'
  import Message from '../../components/Message.svelte'
  import Place from '../../components/Place.svelte'
  import Causes from './Causes.svelte'
  import FixedOnHost from './FixedOnHost.svelte'
  import Fixes from './Fixes.svelte'

  const { failure, verdict, primary = false }: { failure: Failure; verdict: Verdict; primary?: boolean } = $props()
  const { chain, causes, hosts, restart } = $derived(failure)
  const task = $derived(placeOf(verdict.tree.root, failure.path))
  const inChain = (file?: string, line?: number): boolean =>
    chain.some((link) => link.file === file && link.line === line)
  const otherCauses = $derived(
    causes.filter(({ file, line }, rank) => chain.length === 0 || (rank > 0 && !(file && inChain(file, line)))),
  )
</script>

<div class="failure stack">
  <Message text={failure.message} />
  <Fixes fixes={failure.fixes} subject={failure.path} {primary} />
  {#if failure.recordedKey}<FixedOnHost key={failure.recordedKey} />{/if}
  {#if chain.length > 0}
    <ol aria-label="From the failing task to its cause">
      {#each chain as { text, file, line }, index (index)}
        <li>
          <p>{text}</p>
          {#if file}<Place {file} {line} />{/if}
        </li>
      {/each}
    </ol>
  {:else if task}
    <div>
      <p>{failure.task}</p>
      <Place {...task} />
    </div>
  {/if}
  <dl class="small">
    {#if otherCauses.length > 0}
      <dt>{chain.length > 0 ? 'Also read' : 'Causes'}</dt>
      <dd><Causes causes={otherCauses} /></dd>
    {/if}
    {#if hosts.length > 0}
      <dt>{hosts.length === 1 ? 'Host' : 'Hosts'}</dt>
      <dd title={hosts.slice(0, 50).join('\n')}>{someOf(hosts)}</dd>
    {/if}
    {#if restart}
      <dt>Restart</dt>
      <dd><Place file="{verdict.tree.root}/{restart}" /></dd>
    {/if}
  </dl>
</div>

<style>
  .failure {
    gap: 12px;
  }
  li {
    position: relative;
    padding: 0 0 10px 20px;
  }
  li:last-child {
    padding-bottom: 0;
  }
  li::before {
    content: '';
    position: absolute;
    top: 5px;
    left: 2px;
    box-sizing: border-box;
    width: 9px;
    height: 9px;
    border: 2px solid var(--border-strong);
    border-radius: 50%;
  }
  li:not(:last-child)::after {
    content: '';
    position: absolute;
    inset: 17px auto -2px 6px;
    width: 1px;
    background: var(--border-strong);
  }
  li:last-child::before {
    border-color: var(--fail);
    background: var(--fail);
  }
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 4px 12px;
  }
  dt {
    color: var(--muted);
    white-space: nowrap;
  }
</style>
