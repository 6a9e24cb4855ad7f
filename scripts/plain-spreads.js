// In Node 20, `{ ...a, b }` gives each object a hidden class of its own where `a` lacks `b`. That is ten times slower
// than other ways to make it, and defeats the inline caches of all code that meets the object. V8 takes that path only
// for a spread that comes first, so the build puts an empty one before it.
import { parseSync, Visitor } from 'vite'

function rewrite({ fileName, code }) {
  const cuts = [0]
  new Visitor({
    ObjectExpression({ properties: [first, second] }) {
      if (first?.type === 'SpreadElement' && second) cuts.push(first.start)
    },
  }).visit(parseSync(fileName, code).program)
  return cuts.map((from, index) => code.slice(from, cuts[index + 1])).join('...null, ')
}

export const plainSpreads = {
  name: 'plain-spreads',
  // At any earlier stage the bundler would take the empty spread out again.
  generateBundle(_options, bundle) {
    for (const chunk of Object.values(bundle)) if (chunk.type === 'chunk') chunk.code = rewrite(chunk)
  },
}
