import { utilityProcess } from 'electron'
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import type { RunningService } from '../service'

const STOP_MILLISECONDS = 10_000

export interface ServiceProcess extends RunningService {
  /** Settles when the process ends without having been asked to. */
  readonly died: Promise<void>
}

/** An app that the Dock starts has only the system's PATH, on which there is no Ansible. */
function loginPath(): string | undefined {
  const options = { encoding: 'utf8', timeout: 5000, killSignal: 'SIGKILL' } as const
  const { stdout } = spawnSync(process.env.SHELL ?? '/bin/zsh', ['-ilc', 'env'], options)
  return /^PATH=(.+)$/m.exec(stdout ?? '')?.[1] ?? process.env.PATH
}

/** The address, which holds the token, comes back as a message: no command line or log sees it. */
export async function forkService(): Promise<ServiceProcess> {
  const env = { ...process.env, ...(process.platform === 'darwin' && { PATH: loginPath() }) }
  const child = utilityProcess.fork(join(__dirname, 'service.cjs'), [], { serviceName: 'Phasecast service', env })
  const ended = new Promise<number>((resolve) => child.once('exit', resolve))
  const url = await new Promise<string>((resolve, reject) => {
    child.once('message', resolve)
    void ended.then((code) => reject(new Error(`Its service ended with status ${code}.`)))
  })
  let stopping = false
  return {
    url,
    died: new Promise((resolve) => void ended.then(() => stopping || resolve())),
    async stop() {
      stopping = true
      child.postMessage('stop')
      const impatience = setTimeout(() => child.kill(), STOP_MILLISECONDS)
      await ended
      clearTimeout(impatience)
    },
  }
}
