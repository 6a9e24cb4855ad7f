import { tick, type ComponentProps } from 'svelte'
import Chooser, { type Choice } from '../components/Chooser.svelte'
import FilePicker from '../components/FilePicker.svelte'
import Question from '../components/Question.svelte'
import { showDialog } from './dialogs.svelte'
import { shell, type PickOptions } from './shell'

type QuestionOptions = Omit<ComponentProps<typeof Question>, 'close'>

export const confirm = async (options: Omit<QuestionOptions, 'field'>): Promise<boolean> =>
  (await showDialog(Question, options)) !== undefined

/** Undefined where the user cancels. */
export const askText = (
  options: QuestionOptions & Required<Pick<QuestionOptions, 'field'>>,
): Promise<string | undefined> => showDialog(Question, options)

/** A path on the service's disk, by a native dialog where there is one. Undefined where the user cancels. */
export const pickPath = (options: PickOptions): Promise<string | undefined> =>
  shell ? shell.pick(options) : showDialog(FilePicker, options)

/** Lets the user search a list, and runs the choice. */
export async function choose(title: string, choices: readonly Choice[]): Promise<void> {
  const choice = await showDialog(Chooser, { title, choices })
  await tick()
  await choice?.run()
}
