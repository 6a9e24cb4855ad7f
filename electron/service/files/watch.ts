import { stat } from 'node:fs/promises'
import { setTimeout as sleep } from 'node:timers/promises'

const POLL_MS = 700

const stampOf = (path: string): Promise<string> =>
  stat(path).then(
    ({ ino, size, mtimeMs, ctimeMs }) => `${ino} ${size} ${mtimeMs} ${ctimeMs}`,
    () => 'absent',
  )

const stampsOf = async (paths: readonly string[]): Promise<Map<string, string>> =>
  new Map(await Promise.all(paths.map(async (path) => [path, await stampOf(path)] as const)))

/**
 * Reports the files that change, come or go, until the signal. It polls, because change events miss network
 * folders, shared folders of virtual machines, and files that an editor replaces.
 */
export async function watchFiles(
  list: () => string[],
  report: (paths: string[]) => void,
  signal: AbortSignal,
): Promise<void> {
  let known: Map<string, string> | undefined
  while (!signal.aborted) {
    const [before, now] = [known, await stampsOf(list())]
    const changed = before
      ? [...new Set([...before.keys(), ...now.keys()])].filter((path) => before.get(path) !== now.get(path))
      : []
    if (changed.length > 0 && !signal.aborted) report(changed)
    known = now
    await sleep(POLL_MS, undefined, { ref: false })
  }
}
