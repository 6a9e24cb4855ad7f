<script lang="ts">
  import type { Place as Where, VariableAnswer } from '../../../simulator/queries/variable'
  import { prediction } from '../../app/prediction.svelte'
  import Place from '../../components/Place.svelte'
  import { editor } from '../../editor/editor.svelte'
  import Card from './Card.svelte'
  import { count, someOf } from '../../app/format'

  const FIRST = 4
  const MOST = 200

  const { name, answer, brief = false }: { name: string; answer: VariableAnswer; brief?: boolean } = $props()
  const { holdings, defaults, example, readers, known } = $derived(answer)
  let all = $state(false)
  const shown = $derived(holdings.slice(0, all ? MOST : FIRST))
</script>

{#snippet origin({ label, span }: Where)}
  {label}
  {#if span}<Place file={span.file} line={span.line} short />{/if}
{/snippet}

<Card {name} kind={prediction.current || brief ? undefined : 'as of the last prediction'}>
  {#if example?.comment}<div class="comment">{example.comment}</div>{/if}
  {#each brief ? [] : shown as { value, hosts, winner, overridden }, index (index)}
    <div>
      <div class="mono value">{value}</div>
      <div class="small muted">
        for {hosts.length > 1 && hosts.length === prediction.verdict?.hostCount ? 'every host' : someOf(hosts, 3)}, set
        by
        {@render origin(winner)}
      </div>
      {#each overridden as loser, at (at)}
        <div class="small muted">overrides <span class="mono">{loser.value}</span> from {@render origin(loser)}</div>
      {/each}
    </div>
  {/each}
  {#if !brief && holdings.length > shown.length}
    <div class="small muted">Other hosts have {count(holdings.length - shown.length, 'more value')}.</div>
  {/if}
  {#if defaults[0]}
    <div class="small muted">
      Default <span class="mono">{defaults[0].value}</span> in {@render origin(defaults[0])}
    </div>
  {:else if example && (brief || holdings.length === 0)}
    <div class="small muted">For example <span class="mono">{example.values[0]}</span></div>
  {/if}
  {#if !brief && !prediction.hidden}
    <div class="small">
      <div class="caption">
        {#if readers.length > 0}Read by {count(readers.length, 'task')}
        {:else if known}No task of this run reads it
        {:else}These playbooks never read it{/if}
      </div>
      {#each readers.slice(0, all ? undefined : FIRST) as { label, span }, index (index)}
        <button
          type="button"
          class="link truncate"
          disabled={!span}
          onclick={() => span && editor.show(span.file, span.line)}
        >
          {label}
        </button>
      {/each}
      {#if !all && Math.max(readers.length, holdings.length) > FIRST}
        <button type="button" class="link" onclick={() => (all = true)}>Show all</button>
      {/if}
    </div>
  {/if}
</Card>

<style>
  .comment {
    white-space: pre-line;
  }
  .value {
    color: var(--code-string);
  }
  button {
    display: block;
    max-width: 100%;
  }
</style>
