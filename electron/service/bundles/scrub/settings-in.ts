import type { Json } from '../../../../simulator/recording'
import { isDict, literalEval, shellSplit, toJs, type Value } from '../../../../simulator/values'
import { loadYaml } from '../../../../simulator/yaml'

const ASSIGNMENT = /^[\s#;]*(?:export )?([\w.-]+)\s*=\s*(.*\S)\s*$/

function attempt<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}

const typed = (name: string, text: string): Json => ({ [name]: toJs(literalEval(text) ?? text) as Json })

/** As a line of `[group:vars]`, or as a host with its variables. */
function onLine(line: string): Json[] {
  const [, name, value = ''] = ASSIGNMENT.exec(line) ?? []
  if (name) return [typed(name, value)]
  return (attempt(() => shellSplit(line)) ?? line.split(/\s+/)).flatMap((word) => {
    const [, key, text = ''] = ASSIGNMENT.exec(word) ?? []
    return key ? [typed(key, text)] : []
  })
}

/**
 * Whatever a text sets, in YAML, JSON or INI. The inventory's own reader would not do: a password also counts where it
 * is commented out, overridden, or in a file that Ansible refuses.
 */
export function settingsIn(name: string, text: string): Json[] {
  const data = attempt<Value>(() => loadYaml(text.replace(/^\uFEFF/, ''), name))
  const lines = text.split('\n').filter((line) => line.includes('='))
  const structured = data !== undefined && (isDict(data) || Array.isArray(data)) ? [toJs(data) as Json] : []
  return [...structured, ...lines.flatMap(onLine)]
}
