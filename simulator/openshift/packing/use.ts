import { groupBy } from '../../base/group-by'
import type { Read, Step } from '../../engine'
import type { Install } from '../rules/views/install'

/** One reason why something has to be at the site. */
export interface Use {
  /** Such as `deploymentconfig router`. */
  readonly what: string
  readonly step: Step
  /** Those that need it or, for a pod, those that it may be placed on. */
  readonly hosts: readonly string[]
  readonly reads: readonly Read[]
}

export interface ImageUse extends Use {
  /** As the cluster asks for it. */
  readonly reference: string
  /** `later` is for the running cluster, as for its first build. An example is only pulled when someone uses it. */
  readonly need: 'install' | 'later' | 'example'
  /** Set where the simulation cannot tell the tag, and the reference holds the likeliest one. */
  readonly tagFrom?: 'build' | 'operator'
}

export const isEnterprise = (install: Install): boolean =>
  (install.text('openshift_deployment_type') ?? install.text('deployment_type') ?? '').includes('enterprise')

/** A step outside any phase counts towards the one before it. */
export function phaseAt({ simulated: { run, phases } }: Install, step: Step): string | null {
  const within = run.steps.findLast((earlier) => earlier.index <= step.index && phases.of(earlier) !== null)
  return phases.of(within) ?? phases.list[0]?.id ?? null
}

/** Joins the uses that share a key into one, for all their hosts, and puts them in the order of the run. */
export const joinHosts = <Kind extends Use>(uses: readonly Kind[], keyOf: (use: Kind) => string): Kind[] =>
  [...groupBy(uses, keyOf).values()]
    .map((alike) => ({ ...alike[0], hosts: [...new Set(alike.flatMap(({ hosts }) => hosts))] }))
    .sort((a, b) => a.step.index - b.step.index)
