import { api } from './api.svelte'
import { features } from './features'
import { fileName } from './format'
import { shell } from './shell'
import { toast, withProgress } from './toasts.svelte'
import { workspace } from './workspace.svelte'

const PIECE_BYTES = 2 * 1024 ** 2

const base64Of = (blob: Blob): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve((reader.result as string).split(',')[1] ?? '')
    reader.onerror = () => reject(new Error('Only files can be dropped here, not folders.'))
    reader.readAsDataURL(blob)
  })

async function upload(file: File): Promise<string> {
  const id = crypto.randomUUID()
  for (let start = 0; ; start += PIECE_BYTES) {
    const path = await api.disk.upload({
      id,
      name: file.name,
      base64: await base64Of(file.slice(start, start + PIECE_BYTES)),
    })
    if (start + PIECE_BYTES >= file.size) return path
  }
}

export async function addRecording(path: string): Promise<void> {
  // A file that holds no run is refused here, or it would stop every prediction until it was taken out again.
  await withProgress(`Reading ${fileName(path)}`, api.playback.runs(path))
  const others = (): string[] => workspace.current.recordings.filter((other) => other !== path)
  await workspace.update({ recordings: [...others(), path] })
  const action = { title: 'Undo', run: () => workspace.update({ recordings: others() }) }
  toast(`${fileName(path)} was added to the recordings.`, { tone: 'pass', action })
}

/** A form that is open puts itself here, to take dropped files before anything else does. */
export const dropTarget: { take?: (path: string) => void } = {}

export async function deliver(path: string): Promise<void> {
  if (dropTarget.take) return dropTarget.take(path)
  for (const feature of features) if (await feature.drop?.(path)) return
  if (!workspace.isOpen) return toast(`Open a workspace first, then drop ${fileName(path)} on it.`)
  await addRecording(path)
}

export async function receiveDrop(files: readonly File[]): Promise<void> {
  for (const file of files)
    await deliver(shell?.pathOf(file) ?? (await withProgress(`Copying ${file.name}`, upload(file))))
}
