<script lang="ts">
  import type { AttemptView } from '../../../electron/service/runs'
  import { count, dateTime, placeOf, someOf } from '../../app/format'
  import { prediction } from '../../app/prediction.svelte'
  import { workspace } from '../../app/workspace.svelte'
  import Banner from '../../components/Banner.svelte'
  import Button from '../../components/Button.svelte'
  import Message from '../../components/Message.svelte'
  import Place from '../../components/Place.svelte'
  import StatusMark from '../../components/StatusMark.svelte'
  import { showAttempt, showOutput } from './actions'
  import KeepOverrides from './KeepOverrides.svelte'
  import Probes from './Probes.svelte'
  import ScoreLine from './ScoreLine.svelte'
  import { forecastTitle, LOOKS, ORIGINS, stateOf, typedValue } from './wording'

  const { attempt }: { attempt: AttemptView } = $props()

  const { number, step, started, origin, forecast, result, links, probes, command, inventory } = $derived(attempt)
  const look = $derived(LOOKS[stateOf(attempt)])
  const overrides = $derived(Object.entries(attempt.overrides))
  const facts = $derived([
    started && dateTime(started),
    ORIGINS[origin],
    inventory.version && `inventory ${inventory.version}`,
  ])
</script>

<article class="scroll stack" aria-label="Attempt {number}">
  <header class="row">
    <h3>{step.title}</h3>
    <span class="grow truncate muted small">{facts.filter(Boolean).join(' · ')}</span>
    {#if attempt.hasOutput && result}<Button small onclick={() => showOutput(number)}>Show the output</Button>{/if}
  </header>
  {#if attempt.recordingIsLost}<Banner tone="warning">
      Its recording is damaged or missing, so predictions do without it.
    </Banner>{/if}
  <dl>
    {#if forecast && !prediction.hidden}
      <dt>Predicted</dt>
      <dd><p class="row"><StatusMark status={forecast.outcome} size={14} />{forecastTitle(forecast)}</p></dd>
    {/if}
    <dt>{origin === 'simulated' ? 'Simulated' : 'Actual'}</dt>
    <dd class="stack">
      <div class="row">
        <StatusMark status={look.status} label={look.label} size={14} />
        <p>{look.label}{result?.stoppedAt ? ` at “${result.stoppedAt}”` : ''}.</p>
      </div>
      <ScoreLine score={attempt.score} />
      {#each result?.failures ?? [] as { task, path, hosts, message }, index (index)}
        {const place = $derived(placeOf(workspace.current.root, path))}
        {#if task}<p>
            “{task}” on {someOf(hosts)}
            {#if place}<Place {...place} />{/if}
          </p>{/if}
        <Message text={message} />
      {/each}
    </dd>
    {#if result?.clues.length}
      <dt>Telling lines</dt>
      <dd class="stack">
        {#each result.clues as clue, index (index)}
          <div>
            {#if clue.meaning && !prediction.hidden}<p>{clue.meaning}</p>{/if}
            <p class="mono muted">{clue.text}{clue.count > 1 ? ` (${count(clue.count, 'line')})` : ''}</p>
          </div>
        {/each}
      </dd>
    {/if}
    {#if links.length > 0}
      <dt>Earlier</dt>
      <dd class="stack">
        {#each links as link, index (index)}
          <p>
            {link.text} <button type="button" class="link" onclick={() => showAttempt(link.attempt)}>Show it</button>
          </p>
        {/each}
      </dd>
    {/if}
    {#if overrides.length > 0}
      <dt>Overrides</dt>
      <dd class="stack">
        <pre>{overrides.map(([name, value]) => `${name} = ${typedValue(value)}`).join('\n')}</pre>
        <KeepOverrides {attempt} />
      </dd>
    {/if}
    {#if command}<dt>Command</dt>
      <dd><pre>{command}</pre></dd>{/if}
    {#if attempt.source}<dt>From</dt>
      <dd class="mono">{attempt.source}</dd>{/if}
  </dl>
  <Probes {probes} host={result?.failures[0]?.hosts[0]} />
</article>

<style>
  article {
    padding: 10px 16px 14px;
    overflow-wrap: anywhere;
  }
  dl {
    display: grid;
    grid-template-columns: 84px 1fr;
    gap: 8px 12px;
    align-items: baseline;
  }
  dt {
    align-self: start;
    padding-top: 1px;
    color: var(--muted);
    font-size: var(--small);
  }
  dd {
    align-self: start;
    gap: 5px;
    min-width: 0;
  }
</style>
