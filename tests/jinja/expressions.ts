import fc from 'fast-check'

const choice = (text) => fc.constantFrom(...text.trim().split(/\s+/))
const joined = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((texts) => texts.join(''))

const atom = choice(`
  n zero half yes no nothing s empty digits csv text numbers words mixed none_yet d users result list_text nope
  0 1 2 -1 3 1.5 'a' 'name' 'age' ',' '3.10' 'l' '%s' [] ['a'] [1,2] {} {'a':1} (1,2) none true`)

const bareFilter = choice(`
  abs bool capitalize count default first float int last length list lower upper max min string sum title trim sort
  reverse|list unique|list join round to_json to_nice_json from_json to_yaml from_yaml b64encode basename dirname quote
  flatten dict2items items2dict dictsort select|list reject|list regex_escape urlencode md5 wordcount indent mandatory
  combine splitext human_to_bytes`)

const filterWithArgument = choice(`
  default join int round sort indent center format combine extract regex_search regex_findall flatten sum trim groupby`)

const listFilter = choice('union intersect difference symmetric_difference zip batch product selectattr')

const bareTest = choice(`
  defined undefined none string number mapping sequence iterable odd lower any all changed failed succeeded`)

const method = choice(`
  split strip startswith endswith find count index join get keys values items lower format splitlines rsplit zfill`)

/** Expressions over tests/cases/jinja/variables.json, with no regard for types. */
export const expression = fc.letrec((tie) => {
  const inner = tie('any')
  return {
    any: fc.oneof(
      { maxDepth: 2, depthSize: 'large' },
      { arbitrary: atom, weight: 4 },
      joined('(', inner, ' ', choice('+ - * / // % ~ == != < >= in and or'), ' ', inner, ')'),
      joined('(', choice('not -'), ' ', inner, ')'),
      joined('(', inner, ' if ', inner, ' else ', inner, ')'),
      joined('[', inner, ', ', inner, ']'),
      joined('(', inner, ')[', atom, choice('] :]')),
      { arbitrary: joined('(', inner, ' | ', bareFilter, ')'), weight: 4 },
      { arbitrary: joined('(', inner, ' | ', filterWithArgument, '(', atom, '))'), weight: 2 },
      joined('(', inner, ' | ', listFilter, '(', atom, ') | list)'),
      joined('(', inner, ' | ', choice('replace regex_replace ternary'), '(', atom, ', ', atom, '))'),
      joined('(', inner, ' is ', bareTest, ')'),
      joined('(', inner, ' is ', choice('match search subset contains version divisibleby'), '(', atom, '))'),
      joined('(', inner, ').', method, '(', fc.option(atom, { nil: '', freq: 3 }), ')'),
    ),
  }
}).any

export const generatedTemplates = (count, seed) => [
  ...new Set(fc.sample(expression, { numRuns: count, seed, unbiased: true }).map((text) => `{{ ${text} }}`)),
]
