import { api } from '../app/api.svelte'
import { toastError } from '../app/toasts.svelte'
import type { OpenFile } from './open-file.svelte'

/** The most typing that a crash can lose. */
const KEEP_MS = 300

/** Keeps unsaved text in the service, so that it survives a crash. */
export class Drafts {
  private readonly waiting = new Set<OpenFile>()
  private timer?: number
  private writes = 0
  private failing = false

  constructor(private readonly workspace: string) {}

  /** Whether closing the window now would lose text. */
  get behind(): boolean {
    return this.waiting.size > 0 || this.writes > 0
  }

  note(file: OpenFile): void {
    this.waiting.add(file)
    this.timer ??= window.setTimeout(() => this.flush().catch((error) => this.complain(error)), KEEP_MS)
  }

  async flush(): Promise<void> {
    clearTimeout(this.timer)
    this.timer = undefined
    const files = [...this.waiting]
    this.waiting.clear()
    await Promise.all(files.map((file) => this.keep(file)))
    this.failing = false
  }

  private async keep(file: OpenFile): Promise<void> {
    const draft = file.dirty ? { text: file.text, base: file.disk.hash } : null
    this.writes++
    try {
      await api.files.setDraft({ workspace: this.workspace, path: file.path, draft })
    } catch (error) {
      if (!file.dirty) return
      this.waiting.add(file)
      throw error
    } finally {
      this.writes--
    }
  }

  /** Once, and not at every key. */
  private complain(error: Error): void {
    if (!this.failing) toastError(`Unsaved text would not survive a crash just now. ${error.message}`)
    this.failing = true
  }
}
