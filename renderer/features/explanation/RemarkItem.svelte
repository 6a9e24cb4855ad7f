<script lang="ts">
  import type { Remark, Verdict } from '../../../simulator/explain/verdict'
  import { count, placeOf } from '../../app/format'
  import Place from '../../components/Place.svelte'
  import { phaseTitle } from './wording'

  const { remark, verdict }: { remark: Remark; verdict: Verdict } = $props()
  const place = $derived(placeOf(verdict.tree.root, remark.path))
  const hosts = $derived(remark.hosts.length > 1 ? count(remark.hosts.length, 'host') : remark.hosts[0])
  const where = $derived([phaseTitle(verdict, remark.phase), hosts].filter(Boolean).join(' · '))
</script>

<div>
  <p>{remark.text}</p>
  <p class="row small muted">
    <span class="grow truncate" title={where}>{where}</span>
    {#if place}<Place {...place} short />{/if}
  </p>
</div>
