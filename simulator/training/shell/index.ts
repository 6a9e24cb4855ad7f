import { resolveFrom } from '../../base/paths'
import type { Simulation } from '../../predict'
import { failure, lines, textOf, type Content, type Output } from '../../world'
import { parseLine } from '../../world/shell/parse'
import { runWords } from '../../world/shell/run'
import { HOST_TOOLS } from './host-tools'
import { Login, table, type Tool } from './login'
import { oc } from './oc'

/** Where the student is. */
export interface Place {
  readonly host: string
  readonly folder: string
}

export interface Reply extends Place {
  readonly text: string
}

/** The world's own programs that change nothing. */
const READS_ONLY =
  /^(hostname|uname|nproc|whoami|getenforce|echo|grep|head|tail|awk|cut|wc|(skopeo( -\S+)* inspect)|(oc get)|(systemctl is-\w+))( |$)/

const help: Tool = ({ simulation }) =>
  table([
    ['ssh HOST', `Move to another host: ${[...simulation.inventory.hosts.keys()].slice(0, 6).join(', ')}`],
    ['hostname -f, ip addr', 'What the host takes itself to be'],
    ['getent hosts NAME', 'What DNS answers'],
    ['free -h, df -h, nproc', 'Memory, disk and processors'],
    ['ls, cd, cat, grep, head', 'The files that the install has written, such as those in /etc/origin'],
    ['oc get nodes --show-labels', 'The nodes that have joined'],
    ['skopeo inspect docker://IMAGE', 'Whether an image can be pulled. `skopeo list-tags` gives its tags'],
    ['curl REGISTRY/v2/_catalog', 'What a registry holds'],
  ])

const TOOLS = new Map<string, Tool>(
  Object.entries({ ...HOST_TOOLS, oc, help, pwd: (_login, _words, folder) => lines([folder]) } satisfies Record<
    string,
    Tool
  >),
)

class Shell {
  constructor(
    private readonly simulation: Simulation,
    public place: Place,
  ) {}

  run(words: readonly string[], input?: Content): Output {
    const [name = '', ...rest] = words
    const { host, folder } = this.place
    const login = new Login(this.simulation, host)
    if (name === 'sudo') return this.run(rest, input)
    if (name === 'ssh') return this.ssh(login, rest)
    if (name === 'cd') return this.changeFolder(login, rest[0] ?? login.home)
    const own = TOOLS.get(name)?.(login, rest, folder)
    if (own) return own
    const answer = READS_ONLY.test(words.join(' ')) ? runWords(words, { task: login, folder, input }) : undefined
    if (answer && !answer.unrecognised) return answer
    return failure(`${name}: That is not simulated. Type "help" for what is.`, 127)
  }

  private ssh(login: Login, [target = '', ...command]: readonly string[]): Output {
    const host = login.findHost(target.replace(/^.*@/, ''))
    if (!host) return failure(`ssh: Could not resolve hostname ${target}: Name or service not known`, 255)
    if (this.simulation.site.statedFacts(host).get('unreachable')) {
      return failure(`ssh: connect to host ${host} port 22: No route to host`, 255)
    }
    const place = { host, folder: login.home }
    if (command.length > 0) return { stdout: answerLine(this.simulation, command.join(' '), place).text }
    this.place = place
    return {}
  }

  private changeFolder(login: Login, word: string): Output {
    const { host, folder } = this.place
    if (login.disk.find(login.path(word, folder)).kind !== 'directory') return failure(`cd: ${word}: No such directory`)
    this.place = { host, folder: word === '~' ? login.home : resolveFrom(folder, word) }
    return {}
  }
}

const UNFOLLOWED = 'This shell takes plain commands and pipes. It has no variables, loops or redirections.\n'

/** Answers a line that is typed on a simulated host. It changes nothing there. Without a place it starts on the first host. */
export function answerLine(simulation: Simulation, line: string, from?: Place): Reply {
  const { inventory, run, masker } = simulation
  const first = run.membership.members('masters')?.[0] ?? run.membership.hostNames()[0] ?? 'localhost'
  const shell = new Shell(simulation, from && inventory.hosts.has(from.host) ? from : { host: first, folder: '/root' })
  // The world does not follow `cd` and refuses it as a keyword, which it no longer is in quotes.
  const pipelines = parseLine(line.replace(/(?<=^|[;&|] *)cd(?=$|[ ;])/g, "'cd'"))
  const redirects = pipelines?.some(({ commands }) => commands.some(({ input, output }) => input ?? output))
  if (!pipelines || redirects) return { ...shell.place, text: UNFOLLOWED }

  let [text, status] = ['', 0]
  for (const { after, commands } of pipelines) {
    if (after !== ';' && (after === '&&') !== (status === 0)) continue
    let piped: Content | undefined
    for (const { words } of commands) {
      const {
        stdout = '',
        stderr = '',
        rc = 0,
      } = shell.run(
        words.map((word) => word.text),
        piped,
      )
      text += stderr.replace(/.$/, '$&\n')
      ;[piped, status] = [stdout, rc]
    }
    const printed = textOf(piped ?? '')
    text += typeof printed === 'string' ? printed.replace(/.$/, '$&\n') : 'The simulation does not know the answer.\n'
  }
  return { ...shell.place, text: masker.text(text) }
}
