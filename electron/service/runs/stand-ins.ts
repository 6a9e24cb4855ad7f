import type { PredictRequest } from '../../../simulator/predict/request'
import type { Terminal } from '../terminals'
import type { Workspace } from '../workspaces'
import type { Attempt } from './attempt'

/** Plays a run in Ansible's place. It writes the attempt's recording and output, and gives the exit status. */
export type StandIn = (run: {
  readonly request: PredictRequest
  readonly attempt: Attempt
  readonly terminal: Terminal
}) => Promise<number>

/** What `electron/service/NAME/stand-in.ts` exports as `standIn`. */
export type StandInOffer = (workspace: Workspace) => StandIn | undefined | Promise<StandIn | undefined>

const offers = Object.values(import.meta.glob<StandInOffer>('../*/stand-in.ts', { import: 'standIn', eager: true }))

export const standInFor = async (workspace: Workspace): Promise<StandIn | undefined> =>
  (await Promise.all(offers.map(async (offer) => offer(workspace)))).find(Boolean)
