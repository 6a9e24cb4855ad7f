import { InputError } from '../base/errors'
import { rememberUpTo } from '../base/remember'
import { findUnknown, type Unknown, type Value } from '../values'
import { dumpYaml, loadAllYaml } from '../yaml'

/** Content that is only turned into text if something reads it as text. */
export abstract class LazyContent {
  private made?: string | Unknown
  protected abstract make(): string | Unknown

  get text(): string | Unknown {
    return (this.made ??= this.make())
  }
}

export type Content = string | Unknown | LazyContent

export const textOf = (content: Content): string | Unknown => (content instanceof LazyContent ? content.text : content)

/** A YAML file held as its value, so that a row of edits neither parses nor dumps it. */
export class YamlDocument extends LazyContent {
  constructor(readonly value: Value) {
    super()
  }

  protected make(): string | Unknown {
    return findUnknown(this.value) ?? dumpYaml(this.value, {})
  }
}

const MAX_PARSED = 500
const parsed = new Map<string, readonly Value[] | InputError>()

/** The YAML documents in a file, or the error that they give. Equal text is parsed once. */
export function documentsOf(content: Content): readonly Value[] | Unknown | InputError {
  if (content instanceof YamlDocument) return [content.value]
  const text = textOf(content)
  return typeof text === 'string' ? rememberUpTo(MAX_PARSED, parsed, text, parse) : text
}

function parse(text: string): readonly Value[] | InputError {
  try {
    return loadAllYaml(text, '<string>')
  } catch (error) {
    if (error instanceof InputError) return error
    throw error
  }
}

export function concatenate(first: Content, second: Content): Content {
  if (first === '' || second === '') return first === '' ? second : first
  const [a, b] = [textOf(first), textOf(second)]
  return typeof a !== 'string' ? a : typeof b !== 'string' ? b : a + b
}
