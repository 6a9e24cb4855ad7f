import { Unsupported } from '../../base/errors'
import { valueError } from '../../values/exceptions'
import { PyFunction } from '../../values/objects'
import { regexEscape } from '../../values/regex'
import { PyFloat, PyObject, Unknown, type Value } from '../../values/value'
import { asText, filterError, own, takes, toText, type Table } from '../signature'
import { floatOf } from './numbers'

const DAY = 86_400_000
const MONTHS = 'January February March April May June July August September October November December'.split(' ')
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ')
const SHORTHANDS: Readonly<Record<string, string>> = {
  F: '%Y-%m-%d',
  T: '%H:%M:%S',
  D: '%m/%d/%y',
  R: '%H:%M',
  c: '%a %b %e %H:%M:%S %Y',
}

const padded = (number: number, width = 2, fill = '0'): string => String(number).padStart(width, fill)

function strftime(format: string, date: Date): string {
  const [month = '', weekday = '', hour] = [MONTHS[date.getUTCMonth()], WEEKDAYS[date.getUTCDay()], date.getUTCHours()]
  const fields: Readonly<Record<string, string>> = {
    Y: String(date.getUTCFullYear()),
    y: padded(date.getUTCFullYear() % 100),
    m: padded(date.getUTCMonth() + 1),
    d: padded(date.getUTCDate()),
    e: padded(date.getUTCDate(), 2, ' '),
    j: padded(Math.floor((date.getTime() - Date.UTC(date.getUTCFullYear(), 0, 0)) / DAY), 3),
    H: padded(hour),
    I: padded(hour % 12 || 12),
    p: hour < 12 ? 'AM' : 'PM',
    M: padded(date.getUTCMinutes()),
    S: padded(date.getUTCSeconds()),
    f: padded(date.getUTCMilliseconds() * 1000, 6),
    s: String(Math.floor(date.getTime() / 1000)),
    B: month,
    b: month.slice(0, 3),
    A: weekday,
    a: weekday.slice(0, 3),
    w: String(date.getUTCDay()),
    Z: 'UTC',
    z: '+0000',
    '%': '%',
  }
  return format.replace(/%(.)/g, (whole, code: string) => {
    const field = SHORTHANDS[code] ? strftime(SHORTHANDS[code], date) : fields[code]
    if (field === undefined) throw new Unsupported(`'${whole}' in a date's format`)
    return field
  })
}

/** Something that is ordered by a count of milliseconds. */
abstract class Timed extends PyObject {
  constructor(readonly milliseconds: number) {
    super()
  }

  override sortKey(): Value {
    return this.milliseconds
  }
}

class TimeDelta extends Timed {
  readonly typeName = 'timedelta'

  override attribute(name: string): Value | undefined {
    const days = Math.floor(this.milliseconds / DAY)
    const total = new PyFunction(name, () => new PyFloat(this.milliseconds / 1000))
    return own({ days, seconds: Math.floor((this.milliseconds - days * DAY) / 1000), total_seconds: total }, name)
  }

  override str(): string {
    const days = Math.floor(this.milliseconds / DAY)
    const clock = strftime('%T', new Date(this.milliseconds)).replace(/^0/, '')
    return days === 0 ? clock : `${days} day${Math.abs(days) === 1 ? '' : 's'}, ${clock}`
  }
}

class DateTime extends Timed {
  readonly typeName = 'datetime'

  override attribute(name: string): Value | undefined {
    const code = own({ year: 'Y', month: 'm', day: 'd', hour: 'H', minute: 'M', second: 'S', microsecond: 'f' }, name)
    if (code) return Number(this.format(`%${code}`))
    const method = own<(args: Value[]) => Value>(
      {
        strftime: ([format = null]) => this.format(asText(format)),
        isoformat: () => this.str().replace(' ', 'T'),
        timestamp: () => new PyFloat(this.milliseconds / 1000),
        weekday: () => (Number(this.format('%w')) + 6) % 7,
      },
      name,
    )
    return method && new PyFunction(name, method)
  }

  override operate(operator: string, other: Value): Value | undefined {
    if (operator === '-' && other instanceof DateTime) return new TimeDelta(this.milliseconds - other.milliseconds)
    if (!(other instanceof TimeDelta) || !'+-'.includes(operator)) return undefined
    return new DateTime(this.milliseconds + (operator === '+' ? 1 : -1) * other.milliseconds)
  }

  override str(): string {
    return this.format(this.milliseconds % 1000 ? '%F %T.%f' : '%F %T')
  }

  private format(format: string): string {
    return strftime(format, new Date(this.milliseconds))
  }
}

function strptime(text: string, format: string): DateTime {
  const codes: string[] = []
  const pattern = regexEscape(format).replace(/(?:\\ )+|%(.)/g, (whole, code?: string) => {
    if (!code) return '\\s+'
    if (!'YymdHIMSfbBaApZ'.includes(code)) throw new Unsupported(`'${whole}' in a date's format`)
    codes.push(code)
    return 'bBaApZ'.includes(code) ? '([a-z]+)' : code === 'Y' ? '(\\d{4})' : `(\\d{1,${code === 'f' ? 6 : 2}})`
  })
  const match = new RegExp(`^${pattern}$`, 'i').exec(text)
  const field = (code: string): string | undefined =>
    codes.includes(code) ? match?.[codes.indexOf(code) + 1] : undefined
  const number = (code: string, otherwise: number): number => Number(field(code) ?? otherwise)
  const name = (field('b') ?? field('B'))?.toLowerCase()
  const month = name ? MONTHS.findIndex((one) => one.toLowerCase().startsWith(name)) : number('m', 1) - 1
  const year = number('Y', field('y') ? number('y', 0) + (number('y', 0) < 69 ? 2000 : 1900) : 1900)
  const hour = number('H', (number('I', 0) % 12) + (field('p')?.toLowerCase() === 'pm' ? 12 : 0))
  const time = Date.UTC(
    year,
    month,
    number('d', 1),
    hour,
    number('M', 0),
    number('S', 0),
    1000 * Number(`0.${field('f') ?? 0}`),
  )
  if (!match || new Date(time).getUTCMonth() !== month || new Date(time).getUTCHours() !== hour)
    throw valueError(`time data '${text}' does not match format '${format}'`)
  return new DateTime(time)
}

export const DATE_FILTERS: Table = {
  to_datetime: takes('format?', (text, [format = '%Y-%m-%d %H:%M:%S']) => strptime(asText(text), asText(format))),
  strftime: takes('second? utc?', (format, [second = null], context) => {
    if (second === null) return new Unknown('the time of the run')
    const seconds = floatOf(second)
    if (seconds === undefined) throw filterError(`Invalid value for epoch value (${toText(second, context)})`)
    return strftime(asText(format), new Date(seconds * 1000))
  }),
}
