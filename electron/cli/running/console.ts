import { createInterface } from 'node:readline/promises'
import { stripVTControlCharacters } from 'node:util'
import { Terminal } from '../../service/terminals'

const CTRL_C = '\x03'

/** A terminal like the window's, shown on this process's own. Close it, or the process stays up. */
export class Console {
  readonly terminal = new Terminal()
  private readonly type = (keys: Buffer): void => this.terminal.write(keys.toString())
  private readonly interrupt = (): void => this.terminal.write(CTRL_C)
  private readonly resize = (): void =>
    this.terminal.resize({ columns: process.stdout.columns || 120, rows: process.stdout.rows || 24 })

  constructor() {
    const { stdout } = process
    const viewer = this.terminal.attach(({ text, end }) =>
      stdout.write(stdout.isTTY ? text : stripVTControlCharacters(text).replaceAll('\r', ''), () =>
        viewer.acknowledge(end),
      ),
    )
    this.resize()
    stdout.on('resize', this.resize)
    process.on('SIGINT', this.interrupt)
    this.listen(true)
  }

  /** No, where nobody is there to answer. */
  async confirm(question: string): Promise<boolean> {
    if (!process.stdin.isTTY) return false
    this.listen(false)
    const lines = createInterface({ input: process.stdin, output: process.stderr })
    const left = new Promise<string>((resolve) => lines.once('close', () => resolve('')))
    const answer = await Promise.race([lines.question(`${question} [y/N] `).catch(() => ''), left])
    lines.close()
    this.listen(true)
    return /^y(es)?$/i.test(answer.trim())
  }

  close(): void {
    this.listen(false)
    process.stdout.off('resize', this.resize)
    process.off('SIGINT', this.interrupt)
    this.terminal.close()
  }

  /** Raw, so that the run's own terminal decides what is echoed and what Ctrl-C does. */
  private listen(on: boolean): void {
    const { stdin } = process
    if (!stdin.isTTY) return
    stdin.setRawMode(on)
    if (on) stdin.on('data', this.type).resume()
    else stdin.off('data', this.type).pause()
  }
}
