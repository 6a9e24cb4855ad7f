import { fromJs, type Dict } from '../values'
import type { Invocation, Output } from './shell/program'
import type { HostTask } from './task'

/** What a module returns: plain data, which may hold values. It fails by throwing ModuleFailure. */
export type ModuleResult = Readonly<Record<string, unknown>>

export const asDict = (data: ModuleResult): Dict => fromJs(data) as Dict

export type Module = (task: HostTask) => ModuleResult

/** What the world needs of a model of the software that is being installed. Its answers come before the world's own. */
export interface SoftwareModel {
  /** Facts of the kind of host that this software goes on. */
  facts(task: HostTask): Dict
  /** Stands in for one of the tree's modules, after the module has checked its arguments. */
  module(name: string): Module | undefined
  /** Whether one of the tree's modules only computes, so that its result holds whatever a recording says. */
  computes(name: string): boolean
  /** The body that a module gets from an address, where the model knows one. */
  serve(task: HostTask, url: string): string | undefined
  /** The output of a program, where the model knows this use of it. */
  answer(run: Invocation): Output | undefined
  /** Whether only this software makes the file, so that a fresh host can be trusted to lack it. */
  owns(path: string): boolean
  /** A command ran that could not be read, so it may have done anything. */
  missed(task: HostTask): void
  /** Lays down the files of a package. */
  installed(task: HostTask, name: string): void
}
