import { StreamLanguage, type StringStream } from '@codemirror/language'

interface State {
  section: 'hosts' | 'vars' | 'children'
  expects: 'start' | 'name' | 'value' | 'more'
  /** How many brackets of a Python literal are open. */
  depth: number
}

const HEADER = /^\[[^\]\s]*?(?::(vars|children))?\](?=\s*(#|$))/
const QUOTED = /^("(\\.|[^"\\])*"?|'(\\.|[^'\\])*'?)/
// Only Python's spellings: Ansible reads `true` and `yes` in an INI file as text.
const LITERAL = /^(True|False|None|-?\d+(\.\d*)?)(?=[\s,:\]})]|$)/

function lineStart(stream: StringStream, state: State): string | null {
  if (stream.match(/^[#;].*/)) return 'comment'
  const header = stream.match(HEADER) as RegExpMatchArray | null
  if (header) {
    state.section = (header[1] as State['section'] | undefined) ?? 'hosts'
    state.expects = 'name'
    return 'heading'
  }
  state.expects = 'name'
  if (state.section === 'vars') return name(stream, state)
  stream.match(/^\S+/)
  return state.section === 'children' ? 'typeName' : 'variableName'
}

function name(stream: StringStream, state: State): string | null {
  if (stream.match(/^#.*/)) return 'comment'
  if (stream.match(/^[^=\s]+/)) return 'propertyName'
  stream.next()
  state.expects = 'value'
  return 'operator'
}

function value(stream: StringStream, state: State): string | null {
  const first = state.expects === 'value'
  state.expects = 'more'
  if (first || state.depth > 0) {
    if (state.depth > 0 && stream.match(/^("[^"]*"|'[^']*')(?=\s*:)/)) return 'propertyName'
    if (stream.match(QUOTED)) return 'string'
    if (stream.match(LITERAL)) return 'literal'
    const bracket = stream.eat(/[[\]{}(),:]/)
    if (bracket) {
      state.depth += Number('[{('.includes(bracket)) - Number(']})'.includes(bracket))
      return 'punctuation'
    }
  }
  // In a :vars section the rest of the line is the value, and that includes anything after a #.
  if (!stream.match(state.depth > 0 ? /^\w+/ : state.section === 'vars' ? /^.+/ : /^("[^"]*"|'[^']*'|\S)+/))
    stream.next()
  return null
}

/** Ansible's INI inventories, which have little in common with other INI files. */
export const ini = StreamLanguage.define<State>({
  name: 'ini',
  languageData: { commentTokens: { line: '#' } },
  startState: () => ({ section: 'hosts', expects: 'start', depth: 0 }),
  token(stream, state) {
    if (stream.sol()) Object.assign(state, { expects: 'start', depth: 0 })
    if (stream.eatSpace()) {
      if (state.section !== 'vars' && state.expects !== 'start') Object.assign(state, { expects: 'name', depth: 0 })
      return null
    }
    return { start: lineStart, name, value, more: value }[state.expects](stream, state)
  },
})
