import type * as NodePty from '@lydell/node-pty'
import { closeSync, constants, openSync } from 'node:fs'
import { createRequire } from 'node:module'
import { constants as os } from 'node:os'
import type { Launch } from './program'

const EXIT_POLL_MILLISECONDS = 40

export interface CommandLine {
  readonly program: string
  readonly args: readonly string[]
  readonly folder?: string
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

/** Ours, less what would make a program that the user starts take itself for a part of Electron. */
export function userEnvironment(): NodeJS.ProcessEnv {
  const { ELECTRON_RUN_AS_NODE: _, ...environment } = process.env
  return environment
}

/** libuv takes a short read after a hang-up for the end, which drops a program's last pages. This prevents one. */
function holdOpen({ ptsName }: { ptsName?: string }): () => void {
  if (!ptsName) return () => undefined
  const descriptor = openSync(ptsName, constants.O_RDWR | constants.O_NOCTTY)
  return () => closeSync(descriptor)
}

export const inPty =
  ({ program, args, folder }: CommandLine): Launch =>
  (print, { columns, rows }) => {
    const { spawn } = createRequire(import.meta.url)('@lydell/node-pty') as typeof NodePty
    const options = { name: 'xterm-256color', cols: columns, rows, cwd: folder, env: userEnvironment() }
    const pty = spawn(program, [...args], options)
    const release = holdOpen(pty as { ptsName?: string })
    let exitPoll: NodeJS.Timeout | undefined
    const resume = (): void => {
      clearInterval(exitPoll)
      pty.resume()
    }
    pty.onData(print)
    return {
      exited: new Promise((resolve) =>
        pty.onExit(({ exitCode, signal }) => {
          clearInterval(exitPoll)
          release()
          resolve(signal ? 128 + signal : exitCode)
        }),
      ),
      write: (data) => pty.write(data),
      resize: (size) => isAlive(pty.pid) && pty.resize(size.columns, size.rows),
      pause() {
        if (!isAlive(pty.pid)) return
        pty.pause()
        // node-pty discards what is still unread 200 ms after the program ends.
        exitPoll = setInterval(() => isAlive(pty.pid) || resume(), EXIT_POLL_MILLISECONDS)
      },
      resume,
      hangUp: () => pty.kill(),
    }
  }

export const EXIT_BY_CTRL_C = 128 + os.signals.SIGINT
