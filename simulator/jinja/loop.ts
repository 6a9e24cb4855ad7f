import { equal } from '../values/compare'
import { typeError } from '../values/exceptions'
import { PyFunction } from '../values/objects'
import { PyObject, Undefined, type Value } from '../values/value'

/** The `loop` of a for statement. */
export class Loop extends PyObject {
  readonly typeName = 'LoopContext'
  position = 0
  private lastSeen: Value[] | undefined

  constructor(
    private readonly items: readonly Value[],
    private readonly depth: number,
    private readonly recurse: ((items: Value) => Value) | undefined,
  ) {
    super()
  }

  override attribute(name: string): Value | undefined {
    const { position, items } = this
    const neighbour = (offset: number, which: string): Value => {
      const item = items[position + offset]
      return item === undefined ? new Undefined(`there is no ${which} item`) : item
    }
    switch (name) {
      case 'index':
        return position + 1
      case 'index0':
        return position
      case 'revindex':
        return items.length - position
      case 'revindex0':
        return items.length - position - 1
      case 'first':
        return position === 0
      case 'last':
        return position === items.length - 1
      case 'length':
        return items.length
      case 'depth':
        return this.depth + 1
      case 'depth0':
        return this.depth
      case 'previtem':
        return neighbour(-1, 'previous')
      case 'nextitem':
        return neighbour(1, 'next')
      case 'cycle':
        return new PyFunction(name, (choices) => {
          if (choices.length === 0) throw typeError('no items for cycling given')
          return choices[position % choices.length] ?? null
        })
      case 'changed':
        return new PyFunction(name, (values) => {
          const changed = !this.lastSeen || !equal(this.lastSeen, values)
          this.lastSeen = values
          return changed
        })
      default:
        return undefined
    }
  }

  override call([items = null]: Value[]): Value {
    if (this.recurse) return this.recurse(items)
    throw typeError("The loop must have the 'recursive' marker to be called recursively.")
  }

  override repr(): string {
    return `<LoopContext ${this.position + 1}/${this.items.length}>`
  }
}
