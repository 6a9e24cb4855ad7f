import { groupBy } from '../../base/group-by'
import { didYouMean, slips } from '../../base/text'
import type { Setting } from '../../inventory'
import { pyStr } from '../../values'
import { isBefore } from '../tree'
import { RETIREMENTS, type Retirement } from './retired'
import { listed, type Observation, type Remedy, type Rule } from './rule'
import { blameSetting } from './views/blame'
import type { Install } from './views/install'
import { isAnsiblesOwn, usage } from './views/usage'

const ANSIBLE_VARIABLES =
  `user host port connection password become become_user become_method become_pass become_password
  become_exe become_flags sudo sudo_user sudo_pass su ssh_user ssh_host ssh_port ssh_pass ssh_password ssh_args
  ssh_private_key_file private_key_file ssh_common_args ssh_extra_args scp_extra_args sftp_extra_args ssh_pipelining
  pipelining ssh_retries ssh_timeout ssh_executable shell_type python_interpreter group_priority`
    .split(/\s+/)
    .map((name) => `ansible_${name}`)

/** 3.7 turns each variable that begins so into a fact, and reads the fact. */
const FOLDED = /^openshift_(hosted|logging|loggingops|metrics|prometheus)_/
/** A tree's variables begin with a few words of its own. One that begins otherwise is likely the user's. */
const FAMILY_SIZE = 10
const SHORT_NAME = 12

const firstWords = (name: string, count: number): string => name.split('_', count).join('_')
const wordsOf = (name: string): string[] => name.toLowerCase().split('_')

/** Words that the installer's names have or lack with little system. */
const FILLERS = ['hosted', 'master', 'node', 'cluster']

/** A slip of the fingers or, failing that, the same words in another order or with a filler more or fewer. */
function suggestion(name: string, variables: ReadonlySet<string>): string | undefined {
  const own = wordsOf(name)
  const nearest = name.length > 5 ? didYouMean(name, variables) : undefined
  // In a short name, a word that is two letters off is another word, as in `site_name` and `file_name`.
  const typo =
    nearest && name.length < SHORT_NAME && slips(name.toLowerCase(), nearest.toLowerCase()) > 1 ? undefined : nearest
  if (typo || own.length < 3) return typo
  const near = [...variables].filter((candidate) => {
    const words = candidate.startsWith(own[0] ?? '') ? wordsOf(candidate) : []
    const odd = [...own, ...words].filter((word) => own.includes(word) !== words.includes(word))
    return words.length > 2 && odd.length <= 1 && odd.every((word) => FILLERS.includes(word))
  })
  return near.length === 1 ? near[0] : undefined
}

function removing(settings: readonly Setting[]): Remedy | undefined {
  const changes = settings.flatMap(({ name, owner: { kind, name: owner } }) =>
    kind === 'extra' ? [] : [{ kind: 'unset', owner: { kind, name: owner }, name } as const],
  )
  return settings.every(({ owner }) => owner.kind === 'group')
    ? { title: 'Remove from the inventory', changes }
    : undefined
}

function mistyped(install: Install, setting: Setting, meant: string): Observation {
  const { name } = setting
  return {
    id: 'mistyped-variable',
    subject: name,
    phase: null,
    message: `Nothing reads ${name}. Did you mean ${meant}?`,
    seen: name,
    wanted: meant,
    culprits: [blameSetting(setting)],
    remedy: install.definition(meant)
      ? undefined
      : { title: `Rename it to ${meant}`, changes: [{ kind: 'rename', name, to: meant }] },
  }
}

function ignored(
  install: Install,
  settings: readonly [Setting, ...Setting[]],
  how: Retirement | { mild: boolean },
): Observation {
  const { release } = install.simulated.tree
  const names = listed(settings.map(({ name }) => name))
  const isRetired = 'advice' in how
  return {
    id: isRetired ? 'retired-variable' : 'unread-variable',
    subject: settings[0].name,
    phase: null,
    message: isRetired ? `Release ${release} does not read ${names}.` : `Nothing in these playbooks reads ${names}.`,
    seen: names,
    wanted: 'variables that this release reads',
    advice: isRetired ? how.advice : undefined,
    mild: isRetired ? false : how.mild,
    culprits: settings.map((setting) => blameSetting(setting)),
    remedy: removing(settings),
  }
}

function retirementOf({ simulated: { tree } }: Install, name: string): Retirement | undefined {
  const applies = ({ since = 0, before }: Retirement): boolean =>
    tree.release !== undefined && !isBefore(tree, since) && (before === undefined || isBefore(tree, before))
  return RETIREMENTS.find((retirement) => retirement.name.test(name) && applies(retirement))
}

/** The idle settings, one for each name, that the tree could not read whatever else was set. */
function unreadable(install: Install): Setting[] {
  const { idle, used, missed } = install.view(usage)
  const settings = [...groupBy(idle, ({ name }) => name).values()].map(([first]) => first)
  return settings.filter(({ name, value }) => {
    const retirement = retirementOf(install, name)
    if (used.has(name) || missed.has(name) || retirement?.harmless?.test(pyStr(value))) return false
    return /^\w+$/.test(name) && ((retirement && !retirement.isLoose) || !install.vocabulary.has(name))
  })
}

function* mistypedForAnsible(install: Install): Generator<Observation> {
  for (const [name, [setting]] of groupBy(install.settings, (one) => one.name)) {
    const meant = isAnsiblesOwn(name) && !ANSIBLE_VARIABLES.includes(name) && didYouMean(name, ANSIBLE_VARIABLES)
    if (meant && Math.abs(meant.length - name.length) < 2 && !install.vocabulary.has(name))
      yield mistyped(install, setting, meant)
  }
}

function* unknownNames(install: Install, settings: readonly Setting[]): Generator<Observation> {
  const { variables } = install.vocabulary
  const knownWords = new Set([...variables].flatMap(wordsOf))
  const isFolded = ({ name }: Setting): boolean =>
    install.view(usage).hasBulkRead && FOLDED.test(name) && wordsOf(name).every((word) => knownWords.has(word))
  const rest: Setting[] = []
  for (const setting of settings) {
    // A folded name need not be written anywhere, but a plural's slip is still plain.
    const meant = suggestion(setting.name, variables)
    if (meant && (!isFolded(setting) || meant === `${setting.name}s`)) yield mistyped(install, setting, meant)
    else if (!isFolded(setting)) rest.push(setting)
  }
  const families = groupBy(variables, (name) => firstWords(name, 1))
  const isTreesKind = (name: string): boolean =>
    name.includes('_') && (families.get(firstWords(name, 1))?.length ?? 0) >= FAMILY_SIZE
  for (const [family, alike] of groupBy(rest, ({ name }) => (isTreesKind(name) ? firstWords(name, 3) : '')))
    yield ignored(install, alike, { mild: family === '' })
}

export const unreadVariable: Rule = function* (install) {
  yield* mistypedForAnsible(install)
  for (const alike of groupBy(unreadable(install), ({ name }) => retirementOf(install, name)?.advice ?? '').values()) {
    const retirement = retirementOf(install, alike[0].name)
    yield* retirement ? [ignored(install, alike, retirement)] : unknownNames(install, alike)
  }
}
