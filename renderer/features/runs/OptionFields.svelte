<script lang="ts">
  import { untrack } from 'svelte'
  import type { RunOptions } from '../../../electron/service/runs/settings'
  import Field from '../../components/Field.svelte'

  let { options = $bindable() }: { options: RunOptions } = $props()

  const open = untrack(() => Object.values(options).flat().some(Boolean))
</script>

<details {open}>
  <summary><strong>Passwords and options</strong></summary>
  <div class="asks row">
    <span class="muted">Ask in the terminal for</span>
    <label class="row"><input type="checkbox" bind:checked={options.askPass} />SSH password</label>
    <label class="row"><input type="checkbox" bind:checked={options.askBecomePass} />Become password</label>
    <label class="row"><input type="checkbox" bind:checked={options.askVaultPass} />Vault password</label>
  </div>
  <div class="fields">
    <Field label="Detail">
      <select class="grow" bind:value={options.verbosity}>
        {#each ['Normal', '-v', '-vv', '-vvv', '-vvvv'] as name, level (level)}<option value={level}>
            {name}
          </option>{/each}
      </select>
    </Field>
    <Field label="Remote user"><input placeholder="The inventory’s" bind:value={options.user} /></Field>
    <Field label="Private key">
      <input class="mono" placeholder="On the control host" bind:value={options.privateKey} />
    </Field>
    <Field label="Vault password file">
      <input class="mono" placeholder="On the control host" bind:value={options.vaultPasswordFile} />
    </Field>
  </div>
</details>

<style>
  .asks {
    gap: 16px;
    margin: 10px 0;
  }
  label {
    gap: 4px;
  }
  .fields {
    display: grid;
    grid-template-columns: 100px 140px 1fr 1fr;
    gap: 12px;
  }
</style>
