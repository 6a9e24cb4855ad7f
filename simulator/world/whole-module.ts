import { Unsupported } from '../base/errors'
import type { FileKind } from '../base/files'
import { decodeText } from '../base/text'
import { dict, pyStr, truthy, Unknown, type Dict } from '../values'
import { NeedsUnknown } from './arguments'
import { textOf } from './content'
import { asDict } from './model'
import { resolveName } from './shell/host'
import { contact } from './shell/network'
import { runLine, runWords } from './shell/run'
import type { HostTask } from './task'
import type { CommandResult, ModuleHost } from './tree-modules'

/** A module that the tree brings: the software model's stand-in for it or, with none, the module itself. */
export function runTreeModule(task: HostTask, path: string): Dict {
  const { module: name, args, checkMode } = task.call
  const { modules, model } = task.world.options
  const call = { name, path, args, checkMode }
  const standIn = model?.module(name)
  if (standIn) {
    const refusal = modules.checkArguments(call)
    if (refusal) task.computed()
    return refusal ?? asDict(standIn(task))
  }

  const computes = model?.computes(name) ?? false
  const host = new VirtualHost(task, computes)
  const outcome = modules.run(call, host)
  if (outcome.kind === 'stuck') {
    task.machine.skippedModules.set(name, outcome.what)
    return guess(task, outcome.what)
  }
  if (truthy(outcome.result.get('failed') ?? false)) {
    // It may be missing what its skipped run would have left on the host.
    const lacked = task.machine.skippedModules.get(name)
    if (lacked !== undefined) return guess(task, lacked)
    const message = pyStr(outcome.result.get('msg') ?? '') + pyStr(outcome.result.get('exception') ?? '')
    const missing = host.doubts.find((doubted) => message.includes(doubted))
    if (missing) return guess(task, `the host's file ${missing}`)
  }
  task.source = computes || (host.doubts.length === 0 && !host.usedModel) ? 'computed' : 'modelled'
  if (computes) task.invented = false
  return outcome.result
}

function guess(task: HostTask, needed: string): Dict {
  task.guess(`The module ${task.call.module} succeeds. It could not be run, since it needs ${needed}.`)
  task.disk.doubt()
  const source = decodeText(task.world.options.files.read(task.call.modulePath ?? '') ?? new Uint8Array())
  const facts = new Unknown(`the facts that the module ${task.call.module} sets`)
  return dict(source.includes('ansible_facts') ? { changed: true, ansible_facts: facts } : { changed: true })
}

class VirtualHost implements ModuleHost {
  /** The files that the module was told are absent, though the real host may have them. */
  readonly doubts: string[] = []
  usedModel = false

  /** @param onlyGlances whether the module's result holds without what the model cannot tell it */
  constructor(
    private readonly task: HostTask,
    private readonly onlyGlances: boolean,
  ) {}

  kind(path: string): FileKind | undefined {
    const found = this.task.disk.find(this.task.path(path))
    if (this.onlyGlances && found.kind === 'file' && textOf(found.content) instanceof Unknown) return undefined
    if (found.kind !== 'absent') return found.kind
    if (found.certainty === 'unknown' && !this.onlyGlances) throw new Unsupported(`the control host's file ${path}`)
    if (found.certainty !== 'sure') this.doubts.push(path)
    return undefined
  }

  read(path: string): string | undefined {
    const file = this.kind(path) && this.task.disk.file(this.task.path(path))
    if (!file) return undefined
    this.usedModel ||= file.fidelity !== 'exact'
    // A module's own state, such as its local facts, would tie each of its results to all the earlier ones.
    const isOwn = file.origin?.step.action === this.task.call.module
    return knownText(isOwn || this.onlyGlances ? textOf(file.content) : this.task.textOf(file, path))
  }

  list(path: string): readonly string[] {
    const found = this.task.disk.find(this.task.path(path))
    return found.kind === 'directory' ? found.entries().map(([name]) => name) : []
  }

  write(path: string, content: string): void {
    this.task.write(this.task.path(path), content)
  }

  makeFolder(path: string): void {
    this.task.disk.makeFolder(this.task.path(path))
  }

  remove(path: string): void {
    this.task.disk.remove(this.task.path(path))
  }

  runCommand(command: string | readonly string[], input?: string): CommandResult {
    this.usedModel = true
    const start = { task: this.task, folder: this.task.workingFolder, input }
    try {
      const output = typeof command === 'string' ? runLine(command, start) : runWords(command, start)
      if (output.unrecognised && !this.onlyGlances) throw new Unsupported(`the output of ${output.unrecognised}`)
      return { rc: output.rc, stdout: knownText(textOf(output.stdout)), stderr: output.stderr }
    } catch (thrown) {
      throw thrown instanceof NeedsUnknown ? new Unsupported(thrown.value.reason) : thrown
    }
  }

  facts(): Dict {
    this.usedModel = true
    return this.task.facts.values
  }

  fetch(url: string): string | undefined {
    const body = this.task.world.options.model?.serve(this.task, url)
    if (body !== undefined || this.onlyGlances) return body
    contact(this.task, url)
    throw new Unsupported('an answer from the network')
  }

  resolve(name: string): string | undefined {
    this.usedModel = true
    return resolveName(this.task, name)
  }
}

function knownText(text: string | Unknown): string {
  if (typeof text !== 'string') throw new Unsupported(text.reason)
  return text
}
