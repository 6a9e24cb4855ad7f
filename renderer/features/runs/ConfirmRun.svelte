<script lang="ts">
  import Play from '@lucide/svelte/icons/play'
  import type { Choice } from '../../../electron/service/runs'
  import type { TypedOverride } from '../../../electron/service/runs/overrides'
  import type { RunOptions } from '../../../electron/service/runs/settings'
  import { api } from '../../app/api.svelte'
  import type { DialogProps } from '../../app/dialogs.svelte'
  import { count } from '../../app/format'
  import { prediction } from '../../app/prediction.svelte'
  import { messageOf } from '../../app/toasts.svelte'
  import { workspace } from '../../app/workspace.svelte'
  import Banner from '../../components/Banner.svelte'
  import Button from '../../components/Button.svelte'
  import Dialog from '../../components/Dialog.svelte'
  import { Offer } from './offer.svelte'
  import OfferedCommand from './OfferedCommand.svelte'
  import OptionFields from './OptionFields.svelte'
  import OverrideFields from './OverrideFields.svelte'
  import { runs } from './runs.svelte'
  import { terminals } from './terminal/terminals.svelte'

  const { choice, close }: { choice: Choice } & DialogProps<void> = $props()

  const PAUSE_MS = 250
  const offer = new Offer()
  let typed = $state<TypedOverride[]>([])
  let options = $state<RunOptions>()
  void api.runs.options(workspace.id).then((stored) => (options = stored))

  const { proposal, forecasts, concerns, current } = $derived(offer)
  const steps = $derived(proposal?.runs ?? [])
  const has = (kind: string): boolean => concerns.some((concern) => concern.kind === kind)
  const title = $derived(
    choice.kind === 'everything'
      ? 'Run the whole install'
      : steps.length > 1
        ? `Run ${count(steps.length, 'phase')}`
        : `Run ${steps[0]?.step.title ?? ''}`,
  )
  const action = $derived(
    has('untrusted') ? 'Trust and run' : has('uninstall') ? 'Uninstall' : concerns.length > 0 ? 'Run anyway' : 'Run',
  )
  const planIsSettled = $derived(prediction.state !== 'working')

  $effect(() => {
    const input = $state.snapshot({ typed, options })
    if (!input.options || !planIsSettled) return
    const timer = setTimeout(
      () => offer.load(choice, input.typed, input.options!),
      input.typed.length > 0 ? PAUSE_MS : 0,
    )
    return () => {
      clearTimeout(timer)
      offer.outdate()
    }
  })

  /** Once, so that Enter starts a run that needs no further thought. */
  let offered = false
  function takeFocus(button: HTMLElement): void {
    if (!current || offered) return
    offered = true
    if (!document.activeElement?.matches('input, select')) button.focus()
  }

  async function start(): Promise<void> {
    if (!proposal || !current) return
    const { token } = proposal
    offer.outdate()
    const tab = await api.runs.start({ token, accepted: concerns.map(({ key }) => key) })
    runs.lastRun = { token, overrides: offer.overrides }
    close()
    terminals.show(tab.id)
  }

  const startOrSayWhy = (): Promise<unknown> => start().catch((error) => (offer.error = messageOf(error)))
</script>

<!-- Enter starts only a run that nothing speaks against. -->
<Dialog {title} width={760} {close} error={offer.error} onsubmit={() => concerns.length === 0 && startOrSayWhy()}>
  {#each proposal?.concerns ?? [] as { key, kind, text } (key)}
    <Banner tone={kind === 'uninstall' ? 'error' : 'warning'}>{text}</Banner>
  {/each}
  {#if proposal}
    <p class="muted">
      {#if proposal.simulated}This run is simulated: nothing is started.
      {:else if steps.length > 1}These commands run in turn on {proposal.host}, until one fails.
      {:else}This command runs on {proposal.host}.{/if}
    </p>
    <ol class={{ stale: !current }} aria-busy={!current}>
      {#each steps as { step, command }, index (index)}
        <OfferedCommand
          title={step.title}
          {command}
          forecast={prediction.hidden ? undefined : forecasts[index]?.forecast}
          waiting={index >= forecasts.length && !has('forecast') && !offer.error}
          open={index === 0}
        />
      {/each}
    </ol>
  {:else if !offer.error}
    <p class="muted" role="status">Working out the command…</p>
  {/if}
  <OverrideFields bind:rows={typed} read={offer.overrides} />
  {#if options}<OptionFields bind:options />{/if}
  {#snippet actions()}
    <Button onclick={() => close()}>Cancel</Button>
    {#if concerns.length > 0}
      <Button kind="danger" disabled={!current} onclick={startOrSayWhy}>{action}</Button>
    {:else}
      <Button type="submit" kind="primary" icon={Play} disabled={!current} {@attach takeFocus}>{action}</Button>
    {/if}
  {/snippet}
</Dialog>

<style>
  ol {
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
  .stale {
    opacity: 0.6;
  }
</style>
