import { AnsibleError } from '../../base/errors'
import { truth } from '../../values/compare'
import { iterate } from '../../values/containers'
import type { Value } from '../../values/value'
import { applyPlugin } from '../plugins'
import { asText, type Callable, type Table } from '../signature'
import { attributeGetter, generator, type Getter } from './support'

const argumentError = (message: string): AnsibleError => new AnsibleError(message, 'FilterArgumentError')

/** Jinja takes any false value, None included, as an empty list here. */
const itemsOf = (value: Value): Value[] => (truth(value) ? iterate(value) : [])

const map: Callable = (value, [name, ...args], keywords, context) =>
  generator('do_map', function* () {
    const attribute = keywords.get('attribute')
    let transform: Getter
    if (name !== undefined) transform = (item) => applyPlugin('filter', asText(name), item, args, keywords, context)
    else if (attribute === undefined) throw argumentError('map requires a filter argument')
    else {
      const stray = [...keywords.keys()].find((key) => key !== 'attribute' && key !== 'default')
      if (stray) throw argumentError(`Unexpected keyword argument '${stray}'`)
      transform = attributeGetter(attribute, context, keywords.get('default'))
    }
    for (const item of itemsOf(value)) yield transform(item)
  })

const choosing =
  (wanted: boolean, byAttribute: boolean): Callable =>
  (value, given, keywords, context) =>
    generator('select_or_reject', function* () {
      const [attribute, name, ...args] = byAttribute ? given : [null, ...given]
      if (attribute === undefined) throw argumentError('Missing parameter for attribute name')
      const subject = attributeGetter(attribute, context)
      for (const item of itemsOf(value)) {
        const verdict =
          name === undefined ? subject(item) : applyPlugin('test', asText(name), subject(item), args, keywords, context)
        if (truth(verdict) === wanted) yield item
      }
    })

export const SELECTION_FILTERS: Table = {
  map,
  select: choosing(true, false),
  reject: choosing(false, false),
  selectattr: choosing(true, true),
  rejectattr: choosing(false, true),
}
