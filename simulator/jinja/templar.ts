/** Ansible's Templar, for one string at a time. */
import { AnsibleError, LimitError, UndefinedError } from '../base/errors'
import { isMapping } from '../values/compare'
import { orUnknown } from '../values/exceptions'
import { isNumeric } from '../values/numbers'
import { Tuple, Unknown, type Value } from '../values/value'
import type { TemplateContext } from './context'
import { convertText, printed, readBack, unroll } from './finalize'

import { DEFAULT_SYNTAX, syntaxError, type Syntax } from './lexer'
import { decide } from './operators'
import { escapeBackslashes, readHeader } from './preprocess'
import { Render } from './render'
import { Scope } from './scope'
import { bySource, compileTemplate, parseTemplate, Template } from './template'

const SINGLE_VARIABLE = /^\{\{\s*(\w+)\s*\}\}\n?$/
/** Ansible's STRING_TYPE_FILTERS. It looks for them only on the first line. */
const KEEPS_TEXT = /^[^\n]*?\|\s*(?:string|to_json|to_nice_json|to_yaml|ppretty|json)(?:\([^|]*\))?\s*\)?\s*\}\}/

interface Prepared {
  readonly template: Template
  readonly syntax: Syntax
  readonly variable: string | undefined
  readonly keepsText: boolean
  readonly newlines: number
}

function trailingNewlines(text: string): number {
  let count = 0
  while (text[text.length - 1 - count] === '\n') count++
  return count
}

function prepare(source: string, given: Syntax, escape: boolean): Prepared {
  const [body, syntax] = readHeader(source, given)
  return {
    template: compileTemplate(escape ? escapeBackslashes(body, syntax) : body, syntax),
    syntax,
    variable: SINGLE_VARIABLE.exec(source)?.[1],
    keepsText: KEEPS_TEXT.test(source),
    newlines: trailingNewlines(source),
  }
}

const prepareText = bySource((source) => prepare(source, DEFAULT_SYNTAX, true))
const prepareFile = bySource((source) => prepare(source, DEFAULT_SYNTAX, false))

const asStatement = (condition: string): string => `{% if ${condition} %} True {% else %} False {% endif %}`
const prepareCondition = bySource((source) => new Template(parseTemplate(asStatement(source), DEFAULT_SYNTAX), true))

/** Ansible's wording for what went wrong in the template `source`. */
function reworded(error: unknown, source: string): unknown {
  if (error instanceof RangeError) return new LimitError('A template is too deeply nested or too large')
  if (!(error instanceof AnsibleError)) return error
  const { type, message } = error
  if (type === 'TemplateSyntaxError')
    return new AnsibleError(`template error while templating string: ${message}. String: ${source}`)
  if (type !== 'TypeError') return error
  if (!message.includes('AnsibleUndefined'))
    return new AnsibleError(`Unexpected templating type error occurred on (${source}): ${message}`)
  return new UndefinedError(
    `Unable to look up a name or access an attribute in template string (${source}).\n` +
      `Make sure your variable name does not contain invalid characters like '-': ${message}`,
  )
}

function rendering<T>(
  template: Template,
  syntax: Syntax,
  context: TemplateContext,
  run: (scope: Scope) => T,
): T | Unknown {
  const render = new Render(context, syntax, template.usage.mutates)
  try {
    return orUnknown(() => run(new Scope(render)))
  } finally {
    // Its error outranks the render's own, since Jinja would have met it first.
    render.probeUnreached()
  }
}

function withNewlines(text: string | Unknown, { newlines, syntax }: Prepared): string | Unknown {
  if (newlines === 0 || typeof text !== 'string') return text
  return text + syntax.newline_sequence.repeat(Math.max(0, newlines - trailingNewlines(text)))
}

function output(prepared: Prepared, scope: Scope): string | Unknown {
  prepared.template.run(scope)
  return withNewlines(scope.render.doubt ?? scope.render.text, prepared)
}

function valueOf(prepared: Prepared, scope: Scope, convert: boolean): Value {
  const { template, variable } = prepared
  const { context } = scope.render
  const converted = (text: string | Unknown): Value =>
    convert && typeof text === 'string' ? convertText(text, context) : text
  if (!template.expression) return converted(output(prepared, scope))

  const value = unroll(template.expression(scope), context)
  if (variable !== undefined && (value === null || isNumeric(value))) {
    const stored = scope.render.variable(variable) !== undefined && !context.isTemplated?.(variable)
    if (stored) return value
  }
  const container = isMapping(value) || (Array.isArray(value) && !(value instanceof Tuple))
  return (convert && container && readBack(value)) || converted(withNewlines(printed(value, context), prepared))
}

/** Whether Ansible would hand the text to Jinja. */
export const isTemplate = (text: string): boolean => /\{[{%#]/.test(text)

export interface TextOptions {
  /** Whether a result that looks like a list, a dict or a boolean becomes one. True unless told otherwise. */
  readonly convert?: boolean
  /** False for the source of a file, as the `template` lookup has it. */
  readonly escapeBackslashes?: boolean
}

/** Throws UndefinedError, AnsibleError, Unsupported or LimitError. */
export function templateText(text: string, context: TemplateContext, options: TextOptions = {}): Value {
  if (!isTemplate(text)) return text
  try {
    const prepared = (options.escapeBackslashes === false ? prepareFile : prepareText)(text)
    const convert = options.convert !== false && !prepared.keepsText
    return rendering(prepared.template, prepared.syntax, context, (scope) => valueOf(prepared, scope, convert))
  } catch (error) {
    throw reworded(error, text)
  }
}

function evaluate(template: Template, context: TemplateContext): Value {
  if (!template.expression) throw syntaxError('expected one expression')
  return rendering(template, DEFAULT_SYNTAX, context, template.expression)
}

/** As `{% if source %}`. */
export function evaluateCondition(source: string, context: TemplateContext): boolean | Unknown {
  try {
    return decide(evaluate(prepareCondition(source), context))
  } catch (error) {
    throw reworded(error, asStatement(source))
  }
}

export interface FileOptions {
  /** The `template` action's own settings, such as `trim_blocks` and `variable_start_string`. */
  readonly syntax?: Partial<Syntax>
  /** Gives the text to print for an unknown value. The result is then unknown only where one steers an `if` or a `for`. */
  readonly placeholder?: (unknown: Unknown) => string
}

/** As the `template` action. */
export function renderFile(source: string, context: TemplateContext, options: FileOptions = {}): string | Unknown {
  try {
    const prepared = options.syntax
      ? prepare(source, { ...DEFAULT_SYNTAX, ...options.syntax }, false)
      : prepareFile(source)
    return rendering(prepared.template, prepared.syntax, context, (scope) => {
      scope.render.placeholder = options.placeholder
      return output(prepared, scope)
    })
  } catch (error) {
    throw reworded(error, source)
  }
}

/** The variables that a template may read; none where it cannot be parsed. Put a bare expression in `{{ }}` first. */
export function referencedNames(source: string): string[] {
  try {
    return [...prepareFile(source).template.usage.names]
  } catch {
    return []
  }
}
