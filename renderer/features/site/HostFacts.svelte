<script lang="ts">
  import type { StatedHost } from '../../../simulator/queries/site-facts'
  import { api } from '../../app/api.svelte'
  import type { DialogProps } from '../../app/dialogs.svelte'
  import { loaded } from '../../app/loaded.svelte'
  import { messageOf } from '../../app/toasts.svelte'
  import { workspace } from '../../app/workspace.svelte'
  import Badge from '../../components/Badge.svelte'
  import Banner from '../../components/Banner.svelte'
  import Button from '../../components/Button.svelte'
  import Dialog from '../../components/Dialog.svelte'
  import Field from '../../components/Field.svelte'

  /** `*` is all hosts. */
  const { host, stated, close }: { host: string; stated?: StatedHost } & DialogProps<void> = $props()

  /** No two hosts can share the others. */
  const FOR_ALL = ['cpus', 'memory', 'disk']

  const target = $derived({ workspace: workspace.id, host })
  const typed = loaded(() => api.site.typed(target))
  const fields = $derived((typed.value ?? []).filter(({ name }) => host !== '*' || FOR_ALL.includes(name)))
  const known: Record<string, string | undefined> = $derived(stated?.fields ?? {})
  const changed: Record<string, string> = $state({})
  let refusal = $state<string>()

  const finish = (work: Promise<void>): Promise<unknown> =>
    work.then(
      () => close(),
      (error) => (refusal = messageOf(error)),
    )
</script>

<Dialog
  title="Facts of {{ '*': 'all hosts', localhost: 'the control host' }[host] ?? host}"
  width={560}
  {close}
  onsubmit={() => finish(api.site.type({ ...target, values: { ...changed } }))}
>
  <p class="small muted">
    {host === '*'
      ? 'These hold for each host that has none of its own.'
      : 'What you type outranks what was imported, surveyed or recorded.'}
  </p>
  <div class="fields">
    {#each fields as { name, title, example, value } (name)}
      <Field
        label={title}
        hint={known[name] && !value
          ? `Now ${known[name]}`
          : name.startsWith('public')
            ? 'As the metadata of AWS or GCE gives it'
            : undefined}
      >
        <input
          placeholder={known[name] && !value ? '' : `Such as ${example}`}
          {value}
          oninput={({ currentTarget }) => (changed[name] = currentTarget.value)}
        />
      </Field>
    {/each}
  </div>
  {#if stated?.answers.length}
    <div class="answers row">
      {#each stated.answers as { text, bad } (text)}<Badge tone={bad ? 'warning' : 'neutral'}>{text}</Badge>{/each}
    </div>
  {/if}
  {#if refusal ?? typed.error}<Banner tone="error">{refusal ?? typed.error}</Banner>{/if}
  {#snippet actions()}
    <Button
      kind="ghost"
      title="Drops what was typed, imported or surveyed"
      onclick={() => finish(api.site.forget(target))}
    >
      Forget these facts
    </Button>
    <span class="grow"></span>
    <Button onclick={() => close()}>Cancel</Button>
    <Button type="submit" kind="primary">Save</Button>
  {/snippet}
</Dialog>

<style>
  .fields {
    display: grid;
    grid-template-columns: 1fr 1fr;
    align-items: start;
    gap: 10px 16px;
  }
  .answers {
    flex-wrap: wrap;
    gap: 4px;
  }
</style>
