<script lang="ts">
  import type { Risk, Verdict } from '../../../simulator/explain/verdict'
  import { someOf } from '../../app/format'
  import Message from '../../components/Message.svelte'
  import FixedOnHost from './FixedOnHost.svelte'
  import Item from './Item.svelte'
  import { phaseTitle } from './wording'

  const { risk, verdict }: { risk: Risk; verdict: Verdict } = $props()
  const where = $derived([phaseTitle(verdict, risk.phase), someOf(risk.hosts)].filter(Boolean).join(' · '))
</script>

<Item status="at-risk">
  <p>
    A recorded run stopped at “{risk.task}”.
    {#if risk.changed.length > 0}Your edits since change {someOf(risk.changed, 3)}, which may or may not mend it.{/if}
  </p>
  <Message text={risk.message} />
  <p class="small muted">{where}</p>
  <FixedOnHost key={risk.key} />
</Item>
