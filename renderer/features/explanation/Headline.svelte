<script lang="ts">
  import { count } from '../../app/format'
  import { prediction } from '../../app/prediction.svelte'
  import Button from '../../components/Button.svelte'
  import { STATUSES, type Status } from '../../components/status'
  import StatusMark from '../../components/StatusMark.svelte'
  import { headlineOf } from './wording'

  /** A quick prediction is over before a button could be reached, so none flashes by. */
  const SLOW_MS = 1200

  let slow = $state(false)
  $effect(() => {
    slow = false
    if (prediction.state !== 'working') return
    const timer = setTimeout(() => (slow = true), SLOW_MS)
    return () => clearTimeout(timer)
  })

  const { status, title, detail } = $derived.by((): { status: Status; title: string; detail: string } => {
    const { state, verdict, problem, progress } = prediction
    if (state === 'stopped')
      return { status: 'not-reached', title: 'Prediction stopped', detail: 'What follows is out of date' }
    if (state === 'done' && problem)
      return { status: 'error', title: 'No prediction', detail: 'Something cannot be read' }
    if (state === 'done' && verdict) return { status: verdict.outcome, ...headlineOf(verdict) }
    const waiting = verdict || problem ? 'What follows is out of date' : 'Reading the playbooks'
    return {
      status: 'running',
      title: 'Predicting…',
      detail: slow && progress ? `${count(progress.steps, 'task')}: ${progress.play}` : waiting,
    }
  })
</script>

<header class="row" data-tone={status === 'running' ? 'neutral' : STATUSES[status].tone}>
  <StatusMark {status} size={26} />
  <div class="grow">
    <h2 aria-live="polite">{title}</h2>
    <p class={['muted', { truncate: status === 'running' }]}>{detail}</p>
  </div>
  {#if slow}<Button small onclick={() => prediction.stop()}>Stop</Button>{/if}
  {#if prediction.state === 'stopped'}<Button small onclick={() => prediction.refresh()}>Predict</Button>{/if}
</header>

<style>
  header {
    gap: 12px;
    min-height: 72px;
    padding: 12px 16px;
    background: var(--tint);
    transition: background-color 0.15s;
  }
  h2 {
    font-size: 16px;
    letter-spacing: -0.01em;
    line-height: 1.3;
  }
</style>
