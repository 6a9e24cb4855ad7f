<!-- How to reach a control host, and where its playbooks are. -->
<script lang="ts">
  import type { HostSettings } from '../../../electron/service/runs/settings'
  import Field from '../../components/Field.svelte'
  import PathField from '../../components/PathField.svelte'

  let { host = $bindable() }: { host: HostSettings } = $props()
</script>

<div class="address">
  <Field label="Control host" hint="Reached with your own ssh: its config, agent and known hosts.">
    <input
      class="mono"
      placeholder="root@bastion.example.com"
      {@attach (field: HTMLElement) => field.focus()}
      bind:value={host.destination}
    />
  </Field>
  <Field label="Port">
    <input type="number" placeholder="22" bind:value={() => host.port, (port) => (host.port = port ?? undefined)} />
  </Field>
</div>
<Field label="Playbooks there"><input class="mono" bind:value={host.tree} /></Field>
<PathField label="SSH config file" kind="file" placeholder="Your own" bind:value={host.sshConfig} />

<style>
  .address {
    display: grid;
    grid-template-columns: 1fr 100px;
    gap: 14px;
  }
</style>
