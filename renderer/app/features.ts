import type { Extension } from '@codemirror/state'
import type { Component } from 'svelte'
import type { Workspace } from '../../electron/service/workspaces/workspace'
import type { Fix } from '../../simulator/base/span'
import type { Phase } from '../../simulator/explain/verdict'
import type { Language } from '../editor/languages'
import type { Command } from './commands'

export type Icon = Component<{ size?: number; class?: string; strokeWidth?: number }>

interface Placed {
  /** Lowest first. The built-in ones are 10 apart. */
  readonly order: number
  /** Left out while this gives false. It is asked again when any state that it reads changes. */
  when?(): boolean
}

/** A tab of the centre or of the bottom panel. */
export interface Pane extends Placed {
  readonly id: string
  readonly title: string
  readonly component: Component
}

/** A row of the timeline. One that the prediction does not cover has no status. */
export type TimelinePhase = Omit<Phase, 'status'> & Partial<Pick<Phase, 'status'>>

/** The places that take components, with the props that each is given. */
export interface SlotProps {
  /** At the right of each row of the timeline: what really happened, and its controls. */
  phase: { phase: TimelinePhase }
  'timeline-footer': object
  /** Above the verdict, and shown while the prediction is hidden too. */
  'explanation-top': object
  'explanation-bottom': object
  /** Beside the button of each fix. `subject` is the finding's key, or the failing task's path. */
  fix: { fix: Fix; subject?: string }
  /** Across the centre, above the view. */
  banner: object
  'status-bar': object
  /** At the end of the workspace's settings. */
  settings: object
}

type SlotEntries = {
  readonly [Name in keyof SlotProps]?: readonly (Placed & {
    readonly component: Component<SlotProps[Name]> | Component
  })[]
}

/** A way to start, on the first screen. */
export interface Entry extends Placed {
  readonly title: string
  readonly description: string
  readonly icon: Icon
  run(): unknown
}

/** What `renderer/features/NAME/index.ts` exports as `feature`. */
export interface WindowFeature {
  readonly views?: readonly Pane[]
  readonly panels?: readonly Pane[]
  readonly slots?: SlotEntries
  readonly entries?: readonly Entry[]
  /** A function, for commands that come and go. */
  readonly commands?: readonly Command[] | (() => readonly Command[])
  /** For each of the user's own files, when it is opened. */
  editorExtension?(file: { readonly path: string; readonly language: Language }): Extension
  /** May add rows to the timeline. */
  phases?(rows: readonly TimelinePhase[]): readonly TimelinePhase[]
  /** Gives true where it has taken a file that was dropped on the window. */
  drop?(path: string): boolean | Promise<boolean>
  /** Called as a workspace opens, before anything shows. Its effects, and what it returns, end when that closes. */
  open?(workspace: Workspace): void | (() => void)
}

/** Filled at the start, so that features can import this file without a cycle. */
export const features: WindowFeature[] = []

export const contributed = <Item extends Placed>(
  pick: (feature: WindowFeature) => readonly Item[] | undefined,
): Item[] =>
  features
    .flatMap((feature) => pick(feature) ?? [])
    .filter((item) => item.when?.() ?? true)
    .sort((a, b) => a.order - b.order)
