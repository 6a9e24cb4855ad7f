import { tick, type ComponentProps } from 'svelte'
import Chooser, { type Choice } from '../components/Chooser.svelte'
import FilePicker from '../components/FilePicker.svelte'
import Question from '../components/Question.svelte'
import { api } from './api.svelte'
import { showDialog } from './dialogs.svelte'
import { folderOf } from './format'
import { shell, type PickOptions } from './shell'

type QuestionOptions = Omit<ComponentProps<typeof Question>, 'close'>

export const confirm = async (options: Omit<QuestionOptions, 'field'>): Promise<boolean> =>
  (await showDialog(Question, options)) !== undefined

/** Undefined where the user cancels. */
export const askText = (
  options: QuestionOptions & Required<Pick<QuestionOptions, 'field'>>,
): Promise<string | undefined> => showDialog(Question, options)

/** Left to itself, Electron 45 opens each dialog in Downloads. */
let lastFolder = '~'

/**
 * A path on the service's disk, by a native dialog where there is one. Undefined where the user cancels. `start` is a
 * path as the user typed it, or a bare name in the folder of the last choice.
 */
export async function pickPath({
  start = '',
  ...options
}: Omit<PickOptions, 'start'> & { start?: string }): Promise<string | undefined> {
  const typed = /[/\\~]/.test(start) ? start : `${lastFolder}/${start}`
  const path = await (shell
    ? shell.pick({ ...options, start: (await api.disk.locate(typed)).path })
    : showDialog(FilePicker, { ...options, start: typed }))
  if (path) lastFolder = folderOf(path)
  return path
}

/** Lets the user search a list, and runs the choice. */
export async function choose(title: string, choices: readonly Choice[]): Promise<void> {
  const choice = await showDialog(Chooser, { title, choices })
  await tick()
  await choice?.run()
}
