import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir, userInfo } from 'node:os'
import { join } from 'node:path'
import { QUICK_PYTHON } from './quick-python'

const SSHD = '/usr/sbin/sshd'

/** sshd gives each terminal to the group tty. Only root and its members may, unless /dev/pts is mounted to do so. */
function canGiveTerminals() {
  if (userInfo().uid === 0 || !existsSync('/proc/mounts')) return true
  const groups = execFileSync('id', ['-Gn'], { encoding: 'utf8' })
  return /\btty\b/.test(groups) || / \/dev\/pts .*\bgid=/.test(readFileSync('/proc/mounts', 'utf8'))
}

const obstacle = !existsSync(SSHD)
  ? `There is no ${SSHD}`
  : !canGiveTerminals() &&
    "/dev/pts is mounted without gid= and this user is not in the group tty, so this user's sshd can open no terminal"
if (obstacle) console.warn(`${obstacle}. The tests of a control host over SSH are skipped.`)

export const hasSshd = !obstacle

/**
 * A real sshd on loopback, with keys, a config and a home folder of its own, for whichever user runs the tests.
 * It is started for each connection, as inetd would, so the test holds the sockets and can cut them.
 * With `jump` it is also its own jump host.
 */
export async function startSshd({ passphrase = '', jump = false } = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'phasecast-sshd-')))
  const file = (name) => join(folder, name)
  const home = file('home')
  mkdirSync(home)
  // Many a control host greets even those who only run a command.
  writeFileSync(join(home, '.bashrc'), 'echo Welcome to the control host\n')
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', file('host')])
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', passphrase, '-f', file('user')])
  // Only an sshd that runs as root wants this, and only its service makes it.
  if (userInfo().uid === 0) mkdirSync('/run/sshd', { recursive: true })
  const environment = { HOME: home, PATH: process.env.PATH, LC_ALL: 'C.UTF-8', ...QUICK_PYTHON }
  const settings = [
    `HostKey ${file('host')}`,
    `AuthorizedKeysFile ${file('user.pub')}`,
    'StrictModes no',
    'UsePAM no',
    'PasswordAuthentication no',
    'KbdInteractiveAuthentication no',
    ['SetEnv', ...Object.entries(environment).map(([name, value]) => `"${name}=${value}"`)].join(' '),
  ]
  writeFileSync(file('sshd_config'), settings.join('\n'))

  const sockets = new Set<import('node:net').Socket>()
  let down = false
  const server = createServer((socket) => {
    socket.on('error', () => undefined)
    if (down) return void socket.destroy()
    const sshd = spawn(SSHD, ['-i', '-f', file('sshd_config')], { stdio: ['pipe', 'pipe', 'ignore'] })
    sockets.add(socket)
    sshd.stdin.on('error', () => undefined)
    socket.pipe(sshd.stdin)
    sshd.stdout.pipe(socket)
    socket.on('close', () => {
      sockets.delete(socket)
      sshd.stdin.destroy()
      sshd.stdout.destroy()
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  writeFileSync(file('known_hosts'), `control-host ${readFileSync(file('host.pub'), 'utf8')}`)
  const client = [
    ...(jump ? ['Host control-host', 'ProxyJump bastion', 'Host *'] : []),
    'HostName 127.0.0.1',
    `Port ${server.address().port}`,
    'HostKeyAlias control-host',
    `IdentityFile ${file('user')}`,
    'IdentitiesOnly yes',
    // As for many a bastion.
    'RemoteCommand echo a login of my own',
    'RequestTTY yes',
    // As for a tunnel.
    'IgnoreUnknown StdinNull',
    'StdinNull yes',
    'IdentityAgent none',
    `UserKnownHostsFile ${file('known_hosts')}`,
    'GlobalKnownHostsFile /dev/null',
  ]
  writeFileSync(file('ssh_config'), client.join('\n'))

  const cut = () => {
    down = true
    sockets.forEach((socket) => socket.destroy())
  }
  return {
    destination: 'control-host',
    config: file('ssh_config'),
    knownHosts: file('known_hosts'),
    home,
    /** Drops every connection, and takes no new ones until `mend`. */
    cut,
    mend: () => void (down = false),
    stop() {
      cut()
      server.close()
      rmSync(folder, { recursive: true, force: true })
    },
  }
}
