import { AnsibleError } from '../../base/errors'
import { isDict, parseJson, pyStr, Unknown, type Dict, type Value } from '../../values'
import { asDict, type Content } from '../../world'
import { at, listAt, overlay, textAt } from './manifest'
import { Manifests, mayHold, objectsIn } from './objects'

export type Parameters = ReadonlyMap<string, string | Unknown>

/** What `oc process` prints. */
export class ProcessedTemplate extends Manifests {
  /** @param source the template's file, or a way to find the template in the cluster */
  constructor(
    private readonly source: Content | (() => Dict | undefined),
    private readonly parameters: Parameters,
  ) {
    super()
  }

  mayHold(kind: string): boolean {
    return typeof this.source === 'function' ? kind !== 'template' : mayHold(this.source, kind)
  }

  objects(): readonly Value[] | Unknown {
    const template = typeof this.source === 'function' ? this.source() : objectsIn(this.source)?.[0]
    return template ? processTemplate(template, this.parameters) : new Unknown('the objects of a template')
  }
}

function processTemplate(template: Dict, given: Parameters): Value[] {
  const values = new Map<string, string | Unknown>()
  for (const parameter of listAt(template, 'parameters')) {
    const name = textAt(parameter, 'name') ?? ''
    const generated = at(parameter, 'generate') ? new Unknown(`the generated value of ${name}`) : ''
    values.set(name, given.get(name) ?? textAt(parameter, 'value') ?? generated)
  }
  const labels = asDict({ metadata: { labels: substitute(at(template, 'labels') ?? new Map(), values) } })
  return listAt(template, 'objects').map((object) => {
    const filled = substitute(object, values)
    return isDict(filled) ? overlay(labels, filled) : filled
  })
}

/** `${NAME}` gives text, and `${{NAME}}` the value that the text is in JSON. */
function substitute(value: Value, values: Parameters): Value {
  if (Array.isArray(value)) return value.map((item) => substitute(item, values))
  if (isDict(value))
    return new Map([...value].map(([key, item]) => [substitute(key, values), substitute(item, values)]))
  if (typeof value !== 'string' || !value.includes('${')) return value
  const typed = values.get(/^\$\{\{(\w+)\}\}$/.exec(value)?.[1] ?? '')
  if (typed !== undefined) return typeof typed === 'string' ? fromJson(typed) : typed
  const used = Array.from(value.matchAll(/\$\{(\w+)\}/g), ([, name = '']) => values.get(name))
  const filled = value.replace(/\$\{(\w+)\}/g, (whole, name: string) => pyStr(values.get(name) ?? whole))
  return used.find((item) => item instanceof Unknown) ?? filled
}

function fromJson(text: string): Value {
  try {
    return parseJson(text)
  } catch (error) {
    if (error instanceof AnsibleError) return text
    throw error
  }
}
