import { SvelteMap } from 'svelte/reactivity'
import { api } from './api.svelte'

const values = new SvelteMap<string, unknown>()
let unwritten: Record<string, unknown> = {}
let writing = false

export async function loadPreferences(): Promise<void> {
  for (const [key, value] of Object.entries(await api.preferences.read())) values.set(key, value)
}

/** One write at a time, so that dragging a splitter does not queue hundreds. */
async function write(): Promise<void> {
  if (writing || Object.keys(unwritten).length === 0) return
  const changed = unwritten
  ;[unwritten, writing] = [{}, true]
  // Where the disk refuses, the preference still holds for this sitting, and saving real work will say why.
  await api.preferences.write(changed).catch(() => undefined)
  writing = false
  await write()
}

/** A reactive setting of the window that outlasts a restart. The value must suit JSON. */
export function preference<Value>(key: string, initial: Value): { value: Value } {
  return {
    get value() {
      return values.has(key) ? (values.get(key) as Value) : initial
    },
    set value(value) {
      values.set(key, value)
      unwritten[key] = value
      void write()
    },
  }
}
