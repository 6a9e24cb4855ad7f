import { unescape } from 'node:querystring'
import { isMapping, truth } from '../../values/compare'
import { isIterable, iterate, makeDict } from '../../values/containers'
import { valueError } from '../../values/exceptions'
import { dict, type Dict, type Value } from '../../values/value'
import { pairs } from '../methods/collections'
import { asText, filterError, plain, takes, toText, type Table } from '../signature'

const quote = (text: string): string =>
  text.replace(/[^\w.~-]+/g, (run) => Buffer.from(run).toString('hex').toUpperCase().replace(/../g, '%$&'))

const URL_PARTS = /^(?:([a-zA-Z\d+.-]+):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#([^]*))?$/
const AUTHORITY = /^(?:([^:]*)(?::([^]*))?@)?(?:\[([^\]]*)\]|([^:]*))(?::([^]*))?/

/** Python's `urlsplit`, which unlike `URL` takes any text and changes none of it. */
function splitUrl(url: string): Dict {
  const [, scheme = '', netloc = '', path = '', query = '', fragment = ''] = URL_PARTS.exec(url) ?? []
  const [, username = null, password = null, bracketed, bare, port] = AUTHORITY.exec(netloc) ?? []
  if (port && !/^\d+$/.test(port)) throw valueError(`Port could not be cast to integer value as '${port}'`)
  const hostname = (bracketed ?? bare)?.toLowerCase() || null
  return dict({
    fragment,
    hostname,
    netloc,
    password,
    path,
    port: port ? Number(port) : null,
    query,
    scheme: scheme.toLowerCase(),
    username,
  })
}

export const URL_FILTERS: Table = {
  urlencode: plain((value, context) => {
    if (typeof value === 'string' || !isIterable(value)) return quote(toText(value, context)).replaceAll('%2F', '/')
    const field = (part: Value): string => quote(toText(part, context)).replaceAll('%20', '+')
    const fields = isMapping(value) ? pairs(value) : iterate(value)
    return fields.flatMap((pair) => Array.from(makeDict([pair]), (parts) => parts.map(field).join('='))).join('&')
  }),
  urldecode: plain((value) => unescape(asText(value).replaceAll('+', ' '))),
  urlsplit: takes('query?', (value, [component = '']) => {
    const parts = splitUrl(asText(value))
    const part = truth(component) ? parts.get(component) : parts
    if (part === undefined) throw filterError(`urlsplit: unknown URL component: ${asText(component)}`)
    return part
  }),
}
