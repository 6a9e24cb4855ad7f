<script lang="ts">
  import type { Verdict } from '../../../simulator/explain/verdict'
  import { count, placeOf } from '../../app/format'
  import { workspace } from '../../app/workspace.svelte'
  import Button from '../../components/Button.svelte'
  import Section from '../../components/Section.svelte'
  import StatusMark from '../../components/StatusMark.svelte'
  import TaskSource from '../../components/TaskSource.svelte'
  import Capped from './Capped.svelte'
  import FailureDetail from './FailureDetail.svelte'
  import FindingItem from './FindingItem.svelte'
  import RemarkItem from './RemarkItem.svelte'
  import RiskItem from './RiskItem.svelte'
  import { phaseTitle } from './wording'

  const { verdict }: { verdict: Verdict } = $props()
  const { failure, laterFailures, risks, assumptions, unsupported } = $derived(verdict)
  // A risk is also listed as a finding, for the command line.
  const findings = $derived(
    verdict.findings.filter(({ key, silenced }) => silenced === undefined && !risks.some((risk) => risk.key === key)),
  )
  const silenced = $derived(verdict.findings.filter(({ silenced }) => silenced !== undefined))
  const source = $derived(placeOf(verdict.tree.root, failure?.path))
  const { fixedOnHost } = $derived(workspace.current)
</script>

{#if failure}
  <div class="lead"><FailureDetail {failure} {verdict} primary /></div>
{:else if verdict.outcome === 'pass'}
  <p class="lead muted">
    Phasecast simulated {count(verdict.resultCount, 'task result')}, and nothing that it knows of stops the install.
  </p>
{/if}

{#if unsupported.length > 0}
  <Section title="Cannot be simulated" count={unsupported.length}>
    <Capped items={unsupported}>{#snippet item(remark)}<RemarkItem {remark} {verdict} />{/snippet}</Capped>
  </Section>
{/if}

{#if laterFailures.length > 0}
  <Section title="Later failures" count={laterFailures.length}>
    <Capped items={laterFailures}>
      {#snippet item(later)}
        <h4 class="row"><StatusMark status="fail" />{phaseTitle(verdict, later.phase) ?? 'Outside any phase'}</h4>
        <FailureDetail failure={later} {verdict} />
      {/snippet}
    </Capped>
  </Section>
{/if}

{#if risks.length > 0}
  <Section title="Risks" count={risks.length}>
    <Capped items={risks}>{#snippet item(risk)}<RiskItem {risk} {verdict} />{/snippet}</Capped>
  </Section>
{/if}

{#if findings.length > 0}
  <Section title="Findings" count={findings.length}>
    <Capped items={findings}>{#snippet item(finding)}<FindingItem {finding} {verdict} />{/snippet}</Capped>
  </Section>
{/if}

{#if source}<Section title="The failing task"><TaskSource {...source} /></Section>{/if}

{#if assumptions.length > 0}
  <Section title="Assumptions" count={assumptions.length} open={!failure}>
    <Capped items={assumptions}>{#snippet item(remark)}<RemarkItem {remark} {verdict} />{/snippet}</Capped>
  </Section>
{/if}

{#if silenced.length > 0}
  <Section title="Silenced" count={silenced.length} open={false}>
    <Capped items={silenced}>{#snippet item(finding)}<FindingItem {finding} {verdict} />{/snippet}</Capped>
  </Section>
{/if}

{#if fixedOnHost.length > 0}
  <Section title="Marked as fixed on the host" count={fixedOnHost.length} open={false}>
    <p class="muted">On your word, the prediction leaves out {count(fixedOnHost.length, 'recorded failure')}.</p>
    <span><Button small onclick={() => workspace.update({ fixedOnHost: [] })}>Count them again</Button></span>
  </Section>
{/if}

<style>
  .lead {
    padding: 14px 16px;
  }
</style>
