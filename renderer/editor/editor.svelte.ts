import { tick } from 'svelte'
import { SvelteMap } from 'svelte/reactivity'
import type { DiskFile } from '../../electron/service/files/disk-file'
import type { Fix } from '../../simulator/base/span'
import { api } from '../app/api.svelte'
import { features } from '../app/features'
import { pathFrom } from '../app/format'
import { layout } from '../app/layout.svelte'
import { toast } from '../app/toasts.svelte'
import { workspace } from '../app/workspace.svelte'
import { applyEdits } from './apply-edits'
import { Drafts } from './drafts'
import { inventoryLanguage, languageOf } from './languages'
import { OpenFile } from './open-file.svelte'
import { pointAt } from './pointed-line'
import { editing, viewing } from './setup'

/** The files of the open workspace. Those of the inventory are edited, and those of the tree only read. */
class Editor {
  /** The inventory's files, with group_vars and host_vars. */
  paths = $state.raw<readonly string[]>([])
  folders = $state.raw<readonly string[]>([])
  readonly files = new SvelteMap<string, OpenFile>()
  active = $state.raw<OpenFile>()
  /** Why the workspace opened with no file showing. */
  unopened = $state<string>()
  /** Counts changes to the text of any file. */
  revision = $state(0)
  drafts = new Drafts('')
  #turns: Promise<unknown> = Promise.resolve()

  get unsaved(): OpenFile[] {
    return [...this.files.values()].filter((file) => file.dirty)
  }

  /** The unsaved text, by path. */
  get overlay(): Record<string, string> {
    return Object.fromEntries(this.unsaved.map((file) => [file.path, file.text]))
  }

  /** A path as it is shown: from the inventory's folder, or from the tree's root. */
  label(path: string): string {
    const { root } = workspace.current
    return pathFrom(this.isOfTree(path) ? [root] : this.folders, path)
  }

  private isOfTree(path: string): boolean {
    return (
      path.startsWith(`${workspace.current.root}/`) && !this.paths.includes(path) && !/\/(group|host)_vars\//.test(path)
    )
  }

  /** Opens a file without showing it. One that does not exist yet is made when it is saved. */
  async open(path: string): Promise<OpenFile> {
    if (this.files.has(path)) return this.files.get(path)!
    const [id, readOnly] = [workspace.id, this.isOfTree(path)]
    const disk = await (readOnly ? api.files.peek(path) : api.files.read({ workspace: id, path }))
    if (id !== workspace.id) throw new Error('The workspace was closed.')
    if (readOnly && !disk.hash) throw new Error(`There is no file ${path}.`)
    if (!this.files.has(path)) this.files.set(path, this.create(path, disk, readOnly))
    return this.files.get(path)!
  }

  private create(path: string, disk: DiskFile, readOnly: boolean): OpenFile {
    const language = readOnly ? languageOf(path) : inventoryLanguage(path, disk.text)
    const extensions = readOnly
      ? viewing(this.label(path), language)
      : [
          editing(this.label(path), language),
          features.map((feature) => feature.editorExtension?.({ path, language }) ?? []),
        ]
    const onEdit = (file: OpenFile): void => {
      this.revision++
      this.drafts.note(file)
    }
    return new OpenFile({ path, language, readOnly, disk, extensions, onEdit })
  }

  /** Brings a file to the front, at a line where one is given. */
  async show(path: string, line?: number, column?: number): Promise<void> {
    const file = (this.active = await this.open(path))
    layout.showView('editor')
    await tick()
    if (line) pointAt(file.view, line, { column })
    file.view.focus()
  }

  /** Saves and reads take turns, or one of our own saves could pass for a change from outside. */
  inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#turns.then(work)
    this.#turns = done.catch(() => undefined)
    return done
  }

  /** Throws, and writes nothing, where the disk holds neither what the text was made from nor `over`. */
  save(file: OpenFile, over?: DiskFile): Promise<void> {
    return this.inTurn(() => this.write(file, (over ?? file.disk).hash))
  }

  private async write(file: OpenFile, base: string | null): Promise<void> {
    const { saved, disk } = await api.files.save({ workspace: workspace.id, path: file.path, text: file.text, base })
    if (!saved) {
      file.conflict = disk
      await this.show(file.path)
      throw new Error(`${this.label(file.path)} was not saved, because it has changed on disk.`)
    }
    file.rebase(disk)
    this.drafts.note(file)
    await this.drafts.flush()
  }

  /** Once this has resolved, the disk holds what the editor shows. */
  async saveAll(): Promise<void> {
    for (const file of this.unsaved) await this.save(file)
  }

  /** Makes a fix's edits as unsaved changes, and offers to undo them. They must be for the text at `revision`. */
  async apply(fix: Fix, { show = true, revision = this.revision } = {}): Promise<void> {
    const files = await Promise.all([...new Set(fix.edits.map((edit) => edit.file))].map((path) => this.open(path)))
    if (revision !== this.revision) throw new Error('The text changed meanwhile, so the edit was not made.')
    const locked = files.find((file) => file.readOnly)
    if (locked) throw new Error(`${this.label(locked.path)} belongs to the playbooks, which Phasecast does not edit.`)
    const changes = files.map((file) => {
      const [before, edits] = [file.text, fix.edits.filter((edit) => edit.file === file.path)]
      file.replace(applyEdits(before, edits))
      return { file, before, after: file.text }
    })
    toast(fix.title, { tone: 'pass', action: { title: 'Undo', run: () => undo(changes) } })
    const [first] = fix.edits
    if (show && first) await this.show(first.file, changes[0]!.before.slice(0, first.offset).split('\n').length)
  }
}

function undo(changes: readonly { file: OpenFile; before: string; after: string }[]): void {
  if (changes.some(({ file, after }) => file.text !== after)) {
    return toast('The text has changed since. The editor’s own Undo steps back through it.')
  }
  for (const { file, before } of changes) file.replace(before)
}

export const editor = new Editor()
