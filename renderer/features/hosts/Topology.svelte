<script lang="ts">
  import Globe from '@lucide/svelte/icons/globe'
  import { loaded } from '../../app/loaded.svelte'
  import { prediction } from '../../app/prediction.svelte'
  import NeedsVerdict from '../../components/NeedsVerdict.svelte'
  import TierBox from './TierBox.svelte'
  import { NO_HOSTS, tiersOf } from './tiers'

  const answer = loaded(() => prediction.follow('hosts', undefined))
  const { hosts, apiName, appsDomain } = $derived(answer.value ?? NO_HOSTS)
  const tiers = $derived(tiersOf(hosts))
  const isCluster = $derived(tiers.others.length < hosts.length)
</script>

{#snippet entrance(name: string, purpose: string)}
  <div class="entrance row" title={name}><Globe size={15} class="muted" /><span class="truncate">{name}</span></div>
  <div class="arrow"><span>{purpose}</span></div>
{/snippet}

<NeedsVerdict {answer}>
  <div class="canvas scroll">
    <figure aria-label="Topology">
      {#if isCluster}
        <div class="way">
          {@render entrance(apiName ?? 'No master', 'API and console')}
          {#if tiers.balancers.length > 0}
            <TierBox title="Load balancer" hosts={tiers.balancers} />
            <div class="arrow"></div>
          {/if}
        </div>
        <div class="way">
          {@render entrance(appsDomain ? `*.${appsDomain}` : 'The default subdomain', 'Applications')}
        </div>
        <div class="way beside">
          <TierBox title="Masters" purpose="API, controllers" tone="info" hosts={tiers.masters} />
          <div class="arrow"><span>Cluster state</span></div>
        </div>
        <div class="way">
          <TierBox title="Infra nodes" purpose="router, registry" tone="unknown" hosts={tiers.infra} />
          <div class="arrow"><span>Routes</span></div>
        </div>
        <div class="way"><TierBox title="etcd" tone="info" hosts={tiers.etcd} /></div>
        <div class="way">
          <TierBox title="Compute nodes" purpose="applications" tone="unknown" hosts={tiers.compute} />
        </div>
      {/if}
      {#if tiers.storage.length > 0}<div class="apart">
          <TierBox title="Storage" purpose="persistent volumes" hosts={tiers.storage} />
        </div>{/if}
      {#if tiers.others.length > 0}<div class="apart">
          <TierBox title={isCluster ? 'Other hosts' : 'Hosts'} hosts={tiers.others} />
        </div>{/if}
    </figure>
  </div>
</NeedsVerdict>

<style>
  .canvas {
    display: flex;
    background: radial-gradient(var(--border) 1px, transparent 1px) 0 0 / 18px 18px var(--sunken);
  }
  figure {
    --gap: clamp(20px, 3vw, 44px);
    --line: var(--faint);
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    column-gap: var(--gap);
    width: min(760px, 100%);
    margin: auto;
    padding: 20px calc(var(--gap) / 2);
  }
  .way {
    position: relative;
    display: flex;
    flex-direction: column;
  }
  .entrance {
    align-self: center;
    max-width: 100%;
    padding: 5px 14px 5px 10px;
    border: 1px solid var(--border-strong);
    border-radius: 16px;
    background: var(--surface);
    font-weight: 500;
  }
  .arrow {
    position: relative;
    display: flex;
    flex: 1 0 22px;
    align-items: center;
    margin-left: 50%;
    border-left: 1px solid var(--line);
    color: var(--muted);
    font-size: 11px;
  }
  .arrow span {
    padding: 8px;
  }
  .arrow::after {
    content: '';
    position: absolute;
    bottom: 0;
    left: -5px;
    width: 9px;
    height: 7px;
    background: var(--line);
    clip-path: polygon(0 0, 100% 0, 50% 100%);
  }
  /* The masters schedule what runs on the nodes. */
  .beside::after {
    content: '';
    position: absolute;
    top: 16px;
    left: 100%;
    width: var(--gap);
    border-top: 1px dashed var(--line);
  }
  .apart {
    margin-top: 18px;
  }
</style>
