import { AnsibleError } from '../base/errors'
import { dirname, resolveFrom } from '../base/paths'
import type { Read } from '../engine/reads'
import type { Answer, AnswerSource, ModuleCall } from '../engine/world'
import { Unknown, type Dict, type Value } from '../values'
import { Arguments } from './arguments'
import { textOf, type Content } from './content'
import type { Disk } from './disk'
import { readsOf, type Fidelity, type FileEntry } from './entries'
import type { LedgerEntry } from './ledger'
import type { HostFacts, MachineState } from './machine'
import type { ModelWorld } from './world'

export interface WriteOptions {
  readonly fidelity?: Fidelity
  /** The file that this one is an edit or a copy of. */
  readonly from?: FileEntry
  readonly mode?: string
}

/** One module's turn on one host: its way to the host's state, and the record of what its answer rests on. */
export class HostTask {
  readonly args: Arguments
  readonly machine: MachineState
  source: AnswerSource = 'modelled'
  invented: boolean | readonly string[] = false
  assumption?: string
  readonly reads: Read[] = []

  constructor(
    readonly world: ModelWorld,
    readonly call: ModuleCall,
  ) {
    this.args = new Arguments(call.args)
    this.machine = world.machine(call.target)
  }

  get disk(): Disk {
    return this.call.local ? this.world.control.disk : this.machine.disk
  }

  get facts(): HostFacts {
    return this.world.factsOf(this)
  }

  get home(): string {
    return this.call.local ? this.world.control.home : '/root'
  }

  /** Where a module starts: over SSH the user's home, and on the control host the playbook's folder. */
  get workingFolder(): string {
    const folder = this.call.local ? this.variable('playbook_dir') : undefined
    return typeof folder === 'string' ? folder : this.home
  }

  /** Undefined where it is not set, or does not template. */
  variable(name: string): Value | undefined {
    try {
      return this.call.variables.get(name)
    } catch (error) {
      if (error instanceof AnsibleError) return undefined
      throw error
    }
  }

  path(text: string, folder?: string): string {
    const path = text.replace(/^(~|\$HOME|\$\{HOME\})(?=\/|$)/, () => this.home)
    return path && resolveFrom(path.startsWith('/') ? '/' : (folder ?? this.workingFolder), path)
  }

  /** A file to be read. One that the host may have, though the model does not, is taken to be there. */
  open(path: string): FileEntry | undefined {
    const found = this.disk.find(path)
    if (found.kind === 'file') return found
    if (found.kind === 'directory' || found.certainty === 'sure') return undefined
    return { kind: 'file', content: '', fidelity: 'partial' }
  }

  /** A file to be edited or, where that is allowed, created. In a folder that a run made it starts out empty. */
  openOrCreate(path: string): FileEntry {
    const parent = this.disk.find(dirname(path))
    const inNewFolder = parent.kind === 'directory' && parent.made
    return (inNewFolder ? this.disk.file(path) : this.open(path)) ?? { kind: 'file', content: '', fidelity: 'exact' }
  }

  /** The content as the answer may use it. The answer then rests on what made the file. */
  contentOf(file: FileEntry, path: string): Content {
    this.restOn(readsOf(file))
    return file.fidelity === 'partial' ? new Unknown(`the content of ${path} on the host`) : file.content
  }

  textOf(file: FileEntry, path: string): string | Unknown {
    return textOf(this.contentOf(file, path))
  }

  write(path: string, content: Content, { from, fidelity, mode }: WriteOptions = {}): void {
    if (this.call.checkMode) return
    this.disk.put(path, {
      kind: 'file',
      content,
      fidelity: fidelity ?? from?.fidelity ?? 'exact',
      mode: mode ?? this.disk.file(path)?.mode,
      origin: { step: this.call.step, reads: this.call.reads, previous: from?.origin },
    })
  }

  restOn(reads: Iterable<Read | undefined>): void {
    for (const read of reads) if (read) this.reads.push(read)
  }

  /** The answer follows from the inventory, the stated facts or this run. */
  computed(): void {
    this.source = 'computed'
  }

  /** The answer is made up, so no failure may rest on it. */
  guess(assumption?: string): void {
    this.source = 'modelled'
    this.invented = true
    this.assumption ??= assumption
  }

  needs(kind: LedgerEntry['kind'], name: string, use: LedgerEntry['use']): void {
    const { step, target, reads } = this.call
    this.world.ledger.push({ kind, name, use, step, host: target, reads })
  }

  answer(result: Dict): Answer {
    const { source, invented, assumption, reads } = this
    return { result, source, invented, assumption, reads }
  }
}
