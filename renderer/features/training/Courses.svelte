<script lang="ts">
  import type { ListedCourse, ListedExercise } from '../../../electron/service/training/views'
  import { api } from '../../app/api.svelte'
  import { askText, confirm, pickPath } from '../../app/ask'
  import type { DialogProps } from '../../app/dialogs.svelte'
  import { count } from '../../app/format'
  import { loaded } from '../../app/loaded.svelte'
  import { preference } from '../../app/preferences.svelte'
  import { toast } from '../../app/toasts.svelte'
  import { workspace } from '../../app/workspace.svelte'
  import Badge from '../../components/Badge.svelte'
  import Banner from '../../components/Banner.svelte'
  import Button from '../../components/Button.svelte'
  import Dialog from '../../components/Dialog.svelte'
  import StatusMark from '../../components/StatusMark.svelte'
  import { openExercise } from './exercise.svelte'

  const { close }: DialogProps<void> = $props()
  const student = preference('training.student', '')

  let revision = $state(0)
  const courses = loaded(() => {
    void revision
    return api.training.courses()
  })
  const change = (work: Promise<unknown>): Promise<unknown> => work.finally(() => revision++)

  async function open({ name }: ListedExercise): Promise<void> {
    close()
    await openExercise(name)
  }

  async function add(): Promise<void> {
    const folder = await pickPath({ title: 'Add a course', kind: 'folder' })
    if (folder) await change(api.training.addCourse(folder))
  }

  async function exportProgress(course: ListedCourse): Promise<void> {
    const name = await askText({
      title: 'Export your progress',
      action: 'Choose a file…',
      field: { label: 'Your name', value: student.value },
    })
    if (name === undefined) return
    student.value = name
    const path = await pickPath({ title: 'Export your progress', kind: 'save', start: 'progress.csv' })
    if (!path) return
    await api.training.exportProgress({ course: course.name, student: name, path })
    toast(`Your progress is in ${path}.`, { tone: 'pass' })
  }

  async function reset({ title, exercises }: ListedCourse): Promise<void> {
    const text = `Your work on every exercise of “${title}” is thrown away.`
    if (!(await confirm({ title: 'Reset your progress?', text, action: 'Reset', danger: true }))) return
    if (exercises.some(({ progress }) => progress?.workspace === workspace.id)) await workspace.close()
    for (const { name } of exercises) await change(api.training.reset(name))
  }
</script>

<Dialog title="Exercises" width={620} {close}>
  {#if courses.error}<Banner tone="error">{courses.error}</Banner>{/if}
  {#each courses.value ?? [] as course (course.name)}
    {const { title, description, exercises, added } = $derived(course)}
    {const upNext = $derived(exercises.find(({ progress }) => !progress?.solved))}
    <section class="stack" aria-label={title}>
      <div class="row">
        <h3 class="grow truncate">{title}</h3>
        <span class="small muted">
          {exercises.filter(({ progress }) => progress?.solved).length} of {exercises.length} solved
        </span>
      </div>
      {#if description}<p class="muted">{description}</p>{/if}
      <ol>
        {#each exercises as entry, at (entry.name.exercise)}
          {const { progress } = $derived(entry)}
          <li>
            <button
              class="choice row"
              aria-current={entry === upNext}
              onclick={() => open(entry)}
              {@attach entry === upNext && course === courses.value?.[0] && ((button) => button.focus())}
            >
              <StatusMark
                status={progress?.solved ? 'complete' : 'not-reached'}
                label={progress?.solved ? 'Solved' : 'Not solved'}
              />
              <span class="grow truncate">{at + 1}. {entry.title}</span>
              {#if progress?.solved}
                <span class="small muted">{count(progress.attempts, 'attempt')}, {count(progress.hints, 'hint')}</span>
              {:else if progress || entry === upNext}
                <span class="small link">{progress ? 'Continue' : 'Start here'}</span>
              {/if}
              <span class="level"><Badge>{entry.level}</Badge></span>
            </button>
          </li>
        {/each}
      </ol>
      <div class="row">
        {#if exercises.some(({ progress }) => progress)}
          <Button small onclick={() => exportProgress(course)}>Export progress…</Button>
          <Button small onclick={() => reset(course)}>Reset progress…</Button>
        {/if}
        {#if added}<Button small onclick={() => change(api.training.removeCourse(course.name))}>
            Remove from the list
          </Button>{/if}
      </div>
    </section>
  {/each}
  {#snippet actions()}<Button onclick={add}>Add a course…</Button>{/snippet}
</Dialog>

<style>
  li button {
    min-height: 30px;
    padding: 0 8px;
  }
  .level {
    width: 64px;
    text-align: right;
  }
</style>
