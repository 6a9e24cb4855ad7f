const MAX_LINES = 50_000
const MAX_LENGTH = 1000

/** A copy of a part of a line. V8 would keep the whole chunk of the file alive behind the part itself. */
export const detached = (text: string): string => Buffer.from(text).toString()

/** Most lines of a log come again and again, so each is parsed once, and all its events share the pieces. */
export function rememberLines<Parsed>(parse: (line: string) => Parsed): (line: string) => Parsed {
  const known = new Map<string, Parsed>()
  return (line) => {
    let parsed = known.get(line)
    if (parsed === undefined) {
      const own = detached(line)
      parsed = parse(own)
      if (known.size > MAX_LINES) known.clear()
      if (own.length < MAX_LENGTH) known.set(own, parsed)
    }
    return parsed
  }
}
