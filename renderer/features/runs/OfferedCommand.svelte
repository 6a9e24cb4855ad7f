<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right'
  import type { Forecast } from '../../../electron/service/runs'
  import StatusMark from '../../components/StatusMark.svelte'
  import { forecastTitle } from './wording'

  interface Props {
    title: string
    command: string
    forecast?: Forecast
    waiting: boolean
    open: boolean
  }
  const { title, command, forecast, waiting, open }: Props = $props()
</script>

<li data-forecast={forecast?.outcome}>
  <details {open}>
    <summary class="row">
      <ChevronRight size={14} />
      <strong>{title}</strong>
      <span class="verdict grow truncate muted">
        {forecast ? forecastTitle(forecast) : waiting ? 'Predicting…' : ''}
      </span>
      {#if forecast}<StatusMark status={forecast.outcome} />{/if}
    </summary>
    <pre>{command}</pre>
  </details>
  {#if forecast?.message}<p class="small" data-tone={forecast.outcome === 'fail' ? 'error' : 'warning'}>
      {forecast.message}
    </p>{/if}
</li>

<style>
  li:not(:first-child) {
    border-top: 1px solid var(--border);
  }
  summary {
    height: 30px;
    padding: 0 10px;
    list-style: none;
  }
  [open] summary > :global(svg:first-child) {
    rotate: 90deg;
  }
  .verdict {
    text-align: right;
  }
  pre,
  p {
    margin: 0 10px 8px;
    padding: 6px 10px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  p {
    max-height: 84px;
    overflow: auto;
    background: var(--tint);
    white-space: pre-line;
    overflow-wrap: anywhere;
  }
</style>
