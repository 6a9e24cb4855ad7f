<script lang="ts">
  import type { Api } from '../../../electron/service/api'
  import type { StatedHost } from '../../../simulator/queries/site-facts'
  import { api } from '../../app/api.svelte'
  import { confirm } from '../../app/ask'
  import type { DialogProps } from '../../app/dialogs.svelte'
  import { workspace } from '../../app/workspace.svelte'
  import Badge from '../../components/Badge.svelte'
  import Button from '../../components/Button.svelte'
  import Dialog from '../../components/Dialog.svelte'
  import Field from '../../components/Field.svelte'

  interface Props extends DialogProps<void> {
    /** `*` is all hosts. */
    host: string
    stated?: StatedHost
    typed: Awaited<ReturnType<Api['site']['typed']>>
  }
  const { host, stated, typed, close }: Props = $props()

  /** No two hosts can share the others. */
  const FOR_ALL = ['cpus', 'memory', 'disk']

  const target = $derived({ workspace: workspace.id, host })
  const subject = $derived(host === '*' ? 'all hosts' : host === 'localhost' ? 'the control host' : host)
  const fields = $derived(typed.filter(({ name }) => host !== '*' || FOR_ALL.includes(name)))
  const known: Record<string, string | undefined> = $derived(stated?.fields ?? {})
  const changed: Record<string, string> = $state({})

  async function save(): Promise<void> {
    await api.site.type({ ...target, values: { ...changed } })
    close()
  }

  async function forget(): Promise<void> {
    const text = 'What was typed, imported or surveyed is dropped.'
    if (!(await confirm({ title: `Forget the facts of ${subject}?`, text, action: 'Forget', danger: true }))) return
    await api.site.forget(target)
    close()
  }
</script>

<Dialog title="Facts of {subject}" width={560} {close} onsubmit={save}>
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
      {#each stated.answers as { text, bad }, index (index)}<Badge tone={bad ? 'warning' : 'neutral'}>
          {text}
        </Badge>{/each}
    </div>
  {/if}
  {#snippet actions({ attempt })}
    <Button kind="ghost" onclick={() => attempt(forget)}>Forget these facts…</Button>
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
