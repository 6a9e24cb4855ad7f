import { createInterface } from 'node:readline'
import { PassThrough, Writable } from 'node:stream'
import { printable } from '../../../simulator/base/text'
import type { Place, Reply } from '../../../simulator/training/shell'
import { describeError } from '../server/describe-error'
import type { Launch } from '../terminals'

type Ask = (line: string, place: Place | undefined) => Promise<Reply>

const CLEAR = '\x1b[H\x1b[2J'

const promptAt = ({ host, folder }: Place): string =>
  printable(
    `[root@${/^[\d.]+$/.test(host) ? host : host.split('.')[0]} ${folder === '/root' ? '~' : folder.replace(/.*\/(?=.)/, '')}]# `,
  )

/** A prompt with line editing and history, whose lines `ask` answers. */
export const hostTerminal =
  (ask: Ask): Launch =>
  (print, size) => {
    const input = new PassThrough()
    const write = (chunk: Buffer, _encoding: unknown, done: () => void): void => {
      print(chunk.toString())
      done()
    }
    const output = Object.assign(new Writable({ write }), { columns: size.columns })
    const lines = createInterface({ input, output, terminal: true, prompt: '' })
    lines.on('SIGINT', () => {
      lines.write('', { ctrl: true, name: 'e' })
      lines.write('', { ctrl: true, name: 'u' })
    })

    let place: Place | undefined
    async function answer(line: string): Promise<void> {
      try {
        const reply = await ask(line === 'clear' ? '' : line, place)
        place = { host: reply.host, folder: reply.folder }
        print(line === 'clear' ? CLEAR : printable(reply.text).replaceAll('\n', '\r\n'))
        lines.setPrompt(promptAt(reply))
      } catch (error) {
        print(`${printable(describeError(error))}\r\n`)
      }
      lines.prompt(true)
    }

    async function converse(): Promise<number> {
      const typed = lines[Symbol.asyncIterator]()
      await answer('')
      for await (const line of typed) {
        if (/^(exit|logout)$/.test(line.trim())) break
        await answer(line.trim())
      }
      lines.close()
      return 0
    }

    return {
      exited: converse(),
      write: (data) => input.write(data),
      resize: ({ columns }) => (output.columns = columns),
      pause: () => input.pause(),
      resume: () => input.resume(),
      hangUp: () => lines.close(),
    }
  }
