/** Takes off what surrounds Ansible's own text: colours, the prefix of `log_path`, and that of a wrapping tool. */

import { escapeRegex } from '../../base/text'

// eslint-disable-next-line no-control-regex
const COLOUR = /\x1b(?:\[[\d;?]*[ -/]*[@-~]|\][^\x07\x1b]{0,500}(?:\x07|\x1b\\)|[()][A-Z0-9]|[=>])/g
// 2031-05-06 07:08:09,123 p=77 u=ops |  TASK [web : Start] ***
// 2031-05-06 07:08:09,123 p=77 u=ops n=ansible | ok: [web1]
const LOG_PATH = /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d,\d{3} (?=p=)/
const STAMP_LENGTH = 24
//     box1: TASK [web : Start] ***
// null_resource.site (remote-exec): PLAY RECAP ***
const WRAPPED_BANNER = /^(.{0,200}?)(?:(?:PLAY|TASK|RUNNING HANDLER) \[.*\]|\b[A-Z]{4,}(?: [A-Z]{2,})+) \*{3,} ?$/

function digits(text: string, at: number, count: number): number {
  let value = 0
  for (let next = at; next < at + count; next++) value = value * 10 + text.charCodeAt(next) - 48
  return value
}

export class Framing {
  /** The process that wrote the last line that said so. */
  process = ''
  private stamp: string | undefined
  private day = { text: '', seconds: 0 }
  /** What stands between the time and the bar, as last seen. */
  private writer = '\n'
  private wrapper: RegExp | undefined

  /** Ansible's part of a line, or undefined where another program wrote it. `inBody` is for lines of a result. */
  strip(raw: string, inBody: boolean): string | undefined {
    const line = raw.includes('\x1b') ? raw.replace(COLOUR, '') : raw
    if (line.charCodeAt(19) === 44 && LOG_PATH.test(line)) return this.stripLogPath(line)
    if ((line.endsWith('***') || line.endsWith('*** ')) && line.length < 2000) this.learnWrapper(line, inBody)
    if (!this.wrapper) return line
    const prefix = this.wrapper.exec(line)
    return prefix ? line.slice(prefix[0].length) : undefined
  }

  /** When the last line with a time was written, in seconds since 1970, as if the control host kept UTC. */
  get time(): number | undefined {
    const { stamp } = this
    if (stamp === undefined) return undefined
    if (this.day.text === '' || !stamp.startsWith(this.day.text)) {
      const text = stamp.slice(0, 10)
      this.day = { text, seconds: Date.parse(text) / 1000 || 0 }
    }

    return (
      this.day.seconds +
      digits(stamp, 11, 2) * 3600 +
      digits(stamp, 14, 2) * 60 +
      digits(stamp, 17, 2) +
      digits(stamp, 20, 3) / 1000
    )
  }

  private stripLogPath(line: string): string {
    this.stamp = line
    if (!line.startsWith(this.writer, STAMP_LENGTH)) {
      const bar = line.indexOf('|', STAMP_LENGTH)
      if (bar < 0) return ''
      this.writer = line.slice(STAMP_LENGTH, bar + 1)
      this.process = /=(\d+)/.exec(this.writer)?.[1] ?? ''
    }
    let start = STAMP_LENGTH + this.writer.length + 1
    // Up to Ansible 2.7 a second space follows the bar.
    if (line.charCodeAt(start) === 32 && !this.writer.includes(' n=')) start++
    return line.slice(start)
  }

  /** Whatever stands before a banner stands before each of Ansible's lines, with other digits where it is a time. */
  private learnWrapper(line: string, inBody: boolean): void {
    const prefix = WRAPPED_BANNER.exec(line)?.[1]
    if (prefix === undefined) return
    const known = this.wrapper?.exec(line)?.[0] ?? ''
    // The output of a playbook that a task ran shows indented, inside that task's result.
    if (prefix === known || (inBody && prefix.startsWith(known) && prefix.slice(known.length).trim() === '')) return
    const kept = prefix.trimEnd()
    const pattern = escapeRegex(kept).replace(/\d+/g, '\\d+')
    this.wrapper = prefix === '' ? undefined : new RegExp(`^${pattern}\\s{0,${prefix.length - kept.length}}`)
  }
}
