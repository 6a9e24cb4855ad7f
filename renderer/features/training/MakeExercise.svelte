<script lang="ts">
  import type { Draft } from '../../../electron/service/training/make'
  import { api } from '../../app/api.svelte'
  import { runCommand } from '../../app/commands'
  import type { DialogProps } from '../../app/dialogs.svelte'
  import { preference } from '../../app/preferences.svelte'
  import { toast } from '../../app/toasts.svelte'
  import { workspace } from '../../app/workspace.svelte'
  import Button from '../../components/Button.svelte'
  import Dialog from '../../components/Dialog.svelte'
  import Field from '../../components/Field.svelte'
  import PathField from '../../components/PathField.svelte'
  import { editor } from '../../editor/editor.svelte'

  const { close }: DialogProps<void> = $props()

  const RULES = {
    resume: 'The student must resume, and may not uninstall',
    'leave-inventory': 'The inventory may not be edited, only overridden',
    'may-drop-hosts': 'Hosts may be renamed or removed',
  }

  const course = preference('training.course', '')
  const draft = $state({
    title: '',
    story: '',
    goal: 'Finish the install.',
    debrief: '',
    level: 'easy' as Draft['level'],
  })
  let rules = $state<NonNullable<Draft['rules']>>([])
  let hints = $state('')
  let keep = $state('')

  async function make(): Promise<void> {
    if (!course.value.trim()) throw new Error('Name the course folder.')
    await editor.saveAll()
    const lists = { rules, hints: hints.split('\n').filter((line) => line.trim()), keep: keep.match(/\w+/g) ?? [] }
    const folder = await api.training.make({
      workspace: workspace.id,
      draft: { ...draft, ...lists, course: (await api.disk.locate(course.value)).path },
    })
    close()
    toast(`The exercise is in ${folder}.`, {
      tone: 'pass',
      action: { title: 'Try it', run: () => runCommand('training.courses') },
    })
  }
</script>

<Dialog title="Make an exercise" width={760} {close} onsubmit={make}>
  <p class="muted">
    Students get this inventory as it is now, with its playbooks and its site, and without its secrets. Any fix that
    works passes, unless it turns a check or a feature off.
  </p>
  <div class="columns">
    <div class="stack">
      <Field label="Title">
        <input required bind:value={draft.title} />
        <select aria-label="Level" style:flex="0 0 100px" bind:value={draft.level}>
          {#each ['easy', 'medium', 'hard'] as level (level)}<option>{level}</option>{/each}
        </select>
      </Field>
      <Field label="Story"><textarea required rows="3" bind:value={draft.story}></textarea></Field>
      <Field label="Goal"><input required bind:value={draft.goal} /></Field>
      <Field label="Hints" hint="One a line, from the gentlest to the plainest.">
        <textarea rows="3" bind:value={hints}></textarea>
      </Field>
    </div>
    <div class="stack">
      <Field label="Debrief" hint="Shown once it is solved.">
        <textarea required rows="3" bind:value={draft.debrief}></textarea>
      </Field>
      <Field label="Variables that must keep their values" hint="Those whose removal would dodge the problem.">
        <input class="mono" placeholder="openshift_hosted_registry_storage_kind" bind:value={keep} />
      </Field>
      {#each Object.entries(RULES) as [rule, title] (rule)}
        <label class="row"><input type="checkbox" value={rule} bind:group={rules} />{title}</label>
      {/each}
    </div>
  </div>
  <PathField
    label="Course folder"
    kind="folder"
    hint="A course to add it to, or a new folder."
    bind:value={course.value}
  />
  {#snippet actions({ busy })}
    <Button onclick={() => close()}>Cancel</Button>
    <Button kind="primary" type="submit" disabled={busy}>
      {busy ? 'Checking that it fails…' : 'Make the exercise'}
    </Button>
  {/snippet}
</Dialog>

<style>
  .columns {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 20px;
  }
  textarea {
    resize: vertical;
  }
</style>
