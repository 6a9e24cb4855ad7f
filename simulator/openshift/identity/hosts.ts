import { walkReads, type TaskResult } from '../../engine'
import { at, textAt } from '../cluster/manifest'
import { blameIfSet } from '../rules/views/blame'
import type { Install } from '../rules/views/install'

/** As `openshift.common` names them. */
export type Field = 'hostname' | 'ip' | 'public_hostname' | 'public_ip'

export interface IdentityValue {
  /** What the installer finds by itself. Absent where the run never asked the host. */
  readonly detected?: string
  /** Where that comes from. No fact backs an `assumed` name, which is the inventory's, or a `made-up` value. */
  readonly source: 'stated' | 'recorded' | 'assumed' | 'made-up'
  /** What the install goes by. */
  readonly effective?: string
  /** The inventory's value for the variable that overrides it. */
  readonly override?: string
  /** A variable that is set for this, and that the release does not go by. */
  readonly ignored?: string
}

export interface HostIdentity {
  readonly host: string
  readonly values: Readonly<Record<Field, IdentityValue>>
}

/** Each variable that some release has had for the purpose. */
const CANDIDATES: Readonly<Record<Field, readonly string[]>> = {
  hostname: ['openshift_kubelet_name_override', 'openshift_hostname'],
  ip: ['openshift_ip'],
  public_hostname: ['openshift_public_hostname'],
  public_ip: ['openshift_public_ip'],
}

const byField = <T>(make: (field: Field) => T): Record<Field, T> => ({
  hostname: make('hostname'),
  ip: make('ip'),
  public_hostname: make('public_hostname'),
  public_ip: make('public_ip'),
})

const setsIdentity = ({ args }: TaskResult): boolean =>
  at(args, 'openshift', 'common', 'public_ip') !== undefined ||
  (at(args, 'role') === 'common' && at(args, 'local_facts', 'public_ip') !== undefined)

/** The variable that the tree honours for each field: the one that its own task read when it set the facts. */
export function overridesOf({ simulated: { run } }: Install): Record<Field, string | undefined> {
  const result = run.steps.flatMap(({ results }) => results.slice(0, 1)).find(setsIdentity)
  const names = new Set<string>()
  walkReads(result?.reads ?? [], ({ name, definition }) => {
    names.add(name)
    return definition?.reads === undefined
  })
  return byField((field) => CANDIDATES[field].find((name) => names.has(name)))
}

function identityOf(install: Install, host: string): HostIdentity {
  const { run, world, site } = install.simulated
  const [facts, stated] = [world.knownFacts.get(host), site.statedFacts(host)]
  const openshift = run.definitions(host, 'openshift')[0]?.value
  const valueOf = (field: Field): IdentityValue => {
    const isName = field.endsWith('hostname')
    const fact = isName ? 'ansible_fqdn' : 'ansible_default_ipv4'
    const variable = install.view(overridesOf)[field]
    const override = variable && (install.text(variable, host) || undefined)
    const effective = textAt(openshift, 'common', field)
    const found =
      textAt(openshift, 'provider', 'network', field) || (isName ? facts?.fqdn.toLowerCase() : facts?.address)
    const detected = override ? found : (effective ?? found)
    // Only a cloud's metadata service knows a public name or address, and the model's gives the private one.
    const isBehindNat = field.startsWith('public') && at(openshift, 'provider') !== undefined
    const source = (): IdentityValue['source'] => {
      if (isBehindNat) return stated.has(`cloud_${field}`) ? 'stated' : 'made-up'
      if (stated.has(fact)) return 'stated'
      if (facts?.invented.includes(fact)) return 'made-up'
      return facts?.recorded ? 'recorded' : 'assumed'
    }
    const others = CANDIDATES[field].filter((name) => name !== variable)
    const ignored = effective === undefined ? undefined : blameIfSet(install, others, host)[0]?.read.name
    return { detected, source: source(), effective: effective ?? override ?? detected, override, ignored }
  }
  return { host, values: byField(valueOf) }
}

/** The names and addresses of each of the inventory's hosts. */
export const identitiesOf = (install: Install): HostIdentity[] =>
  [...install.simulated.inventory.hosts.keys()].map((host) => identityOf(install, host))
