import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { InputError } from '../../../simulator/base/errors'
import { shellQuote } from '../../../simulator/values/shell'
import { capture } from '../runs/capture'
import type { HostSettings } from '../runs/settings'
import { inPty, type CommandLine, type Launch, type Terminal } from '../terminals'

/** ssh's own failures, as opposed to the command's. */
const SSH_FAILED = 255
/** A login script may print too, so the answer begins after this line. */
const MARK = '--- phasecast ---\n'
const PROGRAM = process.platform === 'win32' ? 'ssh.exe' : 'ssh'
/** OpenSSH for Windows cannot share a connection, so there each call logs in anew, with a key or the agent. */
export const SHARES_CONNECTION = process.platform !== 'win32'

/** A dead link is noticed within a minute, and no port is forwarded. Keys, host-key checks and all else are left to the user's config. */
const OPTIONS = ['ServerAliveInterval=15', 'ServerAliveCountMax=3', 'ConnectTimeout=20', 'ClearAllForwardings=yes']

/** A config may start tmux at each login, or be made for a tunnel, and ssh then takes no command or no input. */
const PLAIN_SESSION = ['RemoteCommand=none', 'SessionType=default', 'StdinNull=no', 'ForkAfterAuthentication=no']
let understood: string[] | undefined

/** ssh refuses an option that it does not know. The first came with 7.6, and the others with 8.7. */
const plainSession = (): string[] =>
  (understood ??= PLAIN_SESSION.filter(
    (option) => spawnSync(PROGRAM, ['-o', option, '-V'], { windowsHide: true }).status === 0,
  ))

/**
 * When a terminal's first process ends, its process group gets a hang-up. ssh leaves a ProxyJump or a ProxyCommand in
 * its own group, so the shared connection would end with it. As a job of a shell, ssh has another group.
 */
const asJob = ({ program, args }: CommandLine): CommandLine => ({
  program: '/bin/sh',
  args: ['-c', 'set -m; "$@"; exit $?', 'sh', program, ...args],
})

export class Unreachable extends InputError {}

let socketFolder: string | undefined
const opened = new Map<string, Ssh>()

/** Ends the logins that this process keeps. Runs go on without them. */
export async function closeConnections(): Promise<void> {
  await Promise.allSettled([...opened.values()].map((ssh) => ssh.disconnect()))
  opened.clear()
  if (socketFolder) rmSync(socketFolder, { recursive: true, force: true })
  socketFolder = undefined
}

/** The system's ssh, to one control host. */
export class Ssh {
  private readonly key: string

  constructor(private readonly host: Pick<HostSettings, 'destination' | 'port' | 'sshConfig'>) {
    // Short, since a socket's whole path may have only 104 bytes on macOS.
    this.key = createHash('sha256')
      .update([host.destination, host.port, host.sshConfig].join('\n'))
      .digest('hex')
      .slice(0, 8)
  }

  /** The one call that may ask for a password or about a host key. The others share its connection. */
  async connect(terminal: Terminal): Promise<boolean> {
    const { code } = await capture({ program: PROGRAM, args: ['-V'] }).catch(() => ({ code: null }))
    if (code === null) throw new InputError("There is no ssh on this machine's PATH. Install the OpenSSH client.")
    opened.set(this.key, this)
    const keep = ['-o', 'ControlMaster=auto', '-o', 'ControlPersist=600']
    const login = SHARES_CONNECTION ? asJob(this.command(['-T', ...keep], 'true')) : this.command(['-T'], 'true')
    return (await terminal.run(inPty(login))) === 0
  }

  async disconnect(): Promise<void> {
    if (SHARES_CONNECTION) await capture(this.command(['-O', 'exit']))
  }

  /** The script goes by standard input, so no login shell has a hand in its quoting. */
  ask(script: string): Promise<Buffer> {
    return this.exchange('sh', `{\nprintf %s ${shellQuote(MARK)}\n${script}\n} </dev/null`)
  }

  async feed(script: string, input: Uint8Array): Promise<void> {
    await this.exchange(`sh -c ${shellQuote(script)}`, input)
  }

  /** With no escape character, a password may hold `~.`. */
  inTerminal(script: string): Launch {
    return inPty(this.command(['-tt', '-e', 'none', '-o', 'LogLevel=ERROR'], `exec sh -c ${shellQuote(script)}`))
  }

  private async exchange(command: string, input: string | Uint8Array): Promise<Buffer> {
    const { code, stdout, stderr } = await capture(this.command(['-T', '-o', 'BatchMode=yes'], command), input)
    if (code === 0) return stdout.subarray(stdout.indexOf(MARK) + MARK.length)
    const Kind = code === SSH_FAILED || code === null ? Unreachable : InputError
    throw new Kind(`${this.host.destination}: ${stderr.trim() || `ssh ended with status ${code}`}`)
  }

  /** ssh takes the first value that it meets for each option, so `flags` outrank what follows them. */
  private command(flags: readonly string[], ...remote: string[]): CommandLine {
    const { destination, port, sshConfig } = this.host
    const args = [
      ...(sshConfig ? ['-F', sshConfig] : []),
      ...(port ? ['-p', String(port)] : []),
      ...flags,
      ...(SHARES_CONNECTION ? ['-S', this.socket(), '-o', 'ControlMaster=no'] : []),
      ...[...plainSession(), ...OPTIONS].flatMap((option) => ['-o', option]),
    ]
    return { program: PROGRAM, args: [...args, '--', destination, ...remote] }
  }

  /** ssh expands each percent sign in it. */
  private socket(): string {
    return join((socketFolder ??= mkdtempSync(join(tmpdir(), 'phasecast-'))), this.key).replaceAll('%', '%%')
  }
}
