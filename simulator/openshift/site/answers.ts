import { dig, isRecord, type Facts } from './table'

/** One of a survey's answers, in words. */
export interface Answer {
  readonly text: string
  /** Whether it may stop an install. */
  readonly bad: boolean
}

const entriesOf = (value: unknown): [string, unknown][] => (isRecord(value) ? Object.entries(value) : [])

function registryAnswer([name, state]: [string, unknown]): Answer {
  const [reachable, trusted, login] = ['reachable', 'trusted', 'login'].map((key) => dig(state, key))
  if (reachable === false) return { text: `${name} does not answer`, bad: true }
  if (trusted === false) return { text: `${name} has no trusted certificate`, bad: true }
  return {
    text: `${name} ${login === false ? 'refuses the login' : login ? 'takes the login' : 'answers'}`,
    bad: login === false,
  }
}

function dockerAnswers(info: unknown): Answer[] {
  const driver = dig(info, 'Driver')
  const isLoopback = JSON.stringify(dig(info, 'DriverStatus') ?? []).includes('Data loop file')
  return driver
    ? [{ text: `Docker stores on ${String(driver)}${isLoopback ? ', in a loop file' : ''}`, bad: isLoopback }]
    : []
}

const switches = (value: unknown, say: (name: string, isOn: boolean) => string): Answer[] =>
  entriesOf(value).flatMap(([name, isOn]) => (typeof isOn === 'boolean' ? [{ text: say(name, isOn), bad: !isOn }] : []))

/** What is stated of a host beyond its Ansible facts, the bad news first. */
export const answersIn = (facts: Facts): Answer[] =>
  [
    ...(facts.unreachable === true ? [{ text: 'SSH does not get through', bad: true }] : []),
    ...(facts.ansible_release ? [{ text: `Ansible ${String(facts.ansible_release)}`, bad: false }] : []),
    ...switches(facts.services, (name, runs) => `${name} ${runs ? 'runs' : 'is not running'}`),
    ...dockerAnswers(facts.docker_info),
    ...entriesOf(facts.registries).map(registryAnswer),
    ...switches(facts.repositories, (name, answers) => `repository ${name} ${answers ? 'answers' : 'does not answer'}`),
    ...entriesOf(facts.dns).map(([name, answer]) => {
      const addresses = [answer].flat().join(', ')
      return { text: `${name} ${addresses ? `is ${addresses}` : 'does not resolve'}`, bad: addresses === '' }
    }),
    ...[facts.programs, facts.python_modules].flatMap((tools) =>
      switches(tools, (name, has) => `${has ? 'has' : 'no'} ${name}`),
    ),
  ].sort((a, b) => Number(b.bad) - Number(a.bad))
