import { isDict, pyStr, type Dict, type Value } from '../../values'
import type { Labels } from './selectors'

/** The value at a path of keys, where there is one. */
export function at(value: Value | undefined, ...keys: string[]): Value | undefined {
  return keys.reduce<Value | undefined>((inner, key) => (isDict(inner) ? inner.get(key) : undefined), value)
}

export function textAt(value: Value | undefined, ...keys: string[]): string | undefined {
  const found = at(value, ...keys)
  return found === undefined || found === null ? undefined : pyStr(found)
}

export function listAt(value: Value | undefined, ...keys: string[]): Value[] {
  const found = at(value, ...keys)
  return Array.isArray(found) ? found : []
}

export function labelsAt(value: Value | undefined, ...keys: string[]): Labels {
  const found = at(value, ...keys)
  return new Map([...(isDict(found) ? found : [])].map(([key, label]) => [pyStr(key), pyStr(label)]))
}

/** `base` with `over` laid on it at every depth. */
export function overlay(base: Dict, over: Dict): Dict {
  const merged = new Map(base)
  for (const [key, value] of over) {
    const under = base.get(key)
    merged.set(key, isDict(under) && isDict(value) ? overlay(under, value) : value)
  }
  return merged
}

const SHORT_KINDS = new Map(
  Object.entries({
    cm: 'configmap',
    crd: 'customresourcedefinition',
    dc: 'deploymentconfig',
    deploy: 'deployment',
    ds: 'daemonset',
    ep: 'endpoint',
    is: 'imagestream',
    no: 'node',
    ns: 'namespace',
    po: 'pod',
    project: 'namespace',
    pv: 'persistentvolume',
    pvc: 'persistentvolumeclaim',
    rc: 'replicationcontroller',
    sa: 'serviceaccount',
    scc: 'securitycontextconstraint',
    svc: 'service',
  }),
)

/** One spelling of a kind: lower case, singular and in full, such as `deploymentconfig` for `dc`. */
export function normalKind(kind: string): string {
  const name = kind.toLowerCase().replace(/\..*/, '')
  const singular = name.replace(/(?<=ss)es$|(?<!s)s$/, '')
  return SHORT_KINDS.get(name) ?? SHORT_KINDS.get(singular) ?? singular
}
