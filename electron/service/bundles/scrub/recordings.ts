import type { Masker } from '../../../../simulator/base/secrets'
import { importLog, maskerFor, maskJson, recordingsOf, storedRuns } from '../../../../simulator/recording'
import type { InventoryEvent, InventorySnapshot, JsonObject, RecordingEvent } from '../../../../simulator/recording'
import { isSameValue, sealInventory } from '../../../../simulator/recording/digest'
import { chunksOf } from '../../../../simulator/recording/lines'
import { recordedKey } from '../../../../simulator/recording/replay/past-run'
import type { BundledFile } from '../bundle'
import { rewriteJson } from './texts'

export interface Rewriting {
  readonly rewrite: (text: string) => string
  readonly masker?: Masker
  /** The inventory as it is, and as it is in the bundle. */
  readonly before: InventorySnapshot
  readonly after: InventorySnapshot
}

/** A log becomes a recording, which is what a prediction makes of it too. That drops the secrets that show in it. */
export const eventsIn = ({ name, bytes }: BundledFile): RecordingEvent[] =>
  bytes.length === 0 ? [] : (storedRuns(bytes, name) ?? importLog(chunksOf(bytes), name)).flat()

/**
 * A recorded failure stands while the values behind it are unchanged, which digests tell. So a variable that is
 * unchanged gets the digest of its stand-in. The old salt is dropped, and with it any use of the old digests.
 */
function reseal(event: InventoryEvent, { before, after, rewrite }: Rewriting): InventoryEvent {
  const sealed = sealInventory(after, maskerFor(after))
  const carry = (then: JsonObject, now: JsonObject = {}, bundled: JsonObject = {}): JsonObject => ({
    ...rewriteJson(then, rewrite),
    ...Object.fromEntries(
      Object.keys(then)
        .filter((name) => Object.hasOwn(bundled, rewrite(name)) && isSameValue(event, then[name], now[name]))
        .map((name) => [rewrite(name), bundled[rewrite(name)]!]),
    ),
  })
  const groups = Object.entries(event.groups).map(([name, { vars, ...members }]) => [
    rewrite(name),
    {
      ...rewriteJson(members, rewrite),
      vars: carry(vars, before.groups[name]?.vars, sealed.groups[rewrite(name)]?.vars),
    },
  ])
  const hosts = Object.entries(event.hosts).map(([name, vars]) => [
    rewrite(name),
    carry(vars, before.hosts[name], sealed.hosts[rewrite(name)]),
  ])
  return {
    ...sealed,
    folders: event.folders?.map(rewrite),
    groups: Object.fromEntries(groups),
    hosts: Object.fromEntries(hosts),
    extraVars: carry(event.extraVars),
  }
}

export function rewriteEvents(events: readonly RecordingEvent[], rewriting: Rewriting): RecordingEvent[] {
  const { rewrite, masker } = rewriting
  return events.map((event) => {
    if (event.event === 'inventory') return reseal(event, rewriting)
    const rewritten = rewriteJson(event, rewrite)
    if (!masker || rewritten.event === 'play') return rewritten
    // A task is found by its name, so that is left as the playbook has it.
    if (rewritten.event === 'task') return { ...rewritten, shown: rewritten.shown && masker.text(rewritten.shown) }
    return maskJson(masker, rewritten as unknown as JsonObject) as unknown as RecordingEvent
  })
}

/** The key of each recorded task, in order. They follow from the hosts' names. */
export const keysOf = (events: readonly RecordingEvent[]): string[] =>
  recordingsOf(events).flatMap((recording) => recording.tasks.map((task) => recordedKey(recording, task)))
