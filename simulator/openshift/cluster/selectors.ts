export type Labels = ReadonlyMap<string, string>

const TERM = /^(!?)\s*([^\s!=]+)\s*(?:(==?|!=)\s*(.*)|\s(in|notin)\s*\((.*)\))?$/s

/** A label selector as `oc get -l` takes it. One that does not parse matches nothing. */
export function compileSelector(selector: string): (labels: Labels) => boolean {
  const terms = (selector.match(/(?:[^,(]|\([^)]*\))+/g) ?? []).map((term) => term.trim()).filter(Boolean)
  const tests = terms.map((term) => {
    const [, not, key, comparison, value, membership, set] = TERM.exec(term) ?? []
    const values = set?.split(',').map((item) => item.trim()) ?? (value === undefined ? undefined : [value])
    const negated = not === '!' || comparison === '!=' || membership === 'notin'
    return (labels: Labels): boolean => {
      if (key === undefined) return false
      const label = labels.get(key)
      return (label !== undefined && (values?.includes(label) ?? true)) !== negated
    }
  })
  return (labels) => tests.every((test) => test(labels))
}

export const selectorOf = (labels: Labels): string => [...labels].map(([key, value]) => `${key}=${value}`).join(',')

/** A selector as text, or as the mapping of a pod's `nodeSelector`. */
export const matchesSelector = (selector: string | Labels, labels: Labels): boolean =>
  compileSelector(typeof selector === 'string' ? selector : selectorOf(selector))(labels)

/** The labels in text such as `region=infra,zone=east`. */
export const parseLabels = (text: string): Labels =>
  new Map([...text.matchAll(/([^\s,=]+)=([^\s,]*)/g)].map(([, key = '', value = '']) => [key, value]))
