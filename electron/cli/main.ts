#!/usr/bin/env node
import { version } from '../../package.json'
import { InputError } from '../../simulator/base/errors'
import { didYouMean, printable } from '../../simulator/base/text'
import { describeError } from '../service/server/describe-error'
import { UsageError, type Command } from './command'

const commands = new Map(
  Object.entries(import.meta.glob<Command>('./commands/*.ts', { import: 'command' })).map(([file, load]) => [
    file.slice('./commands/'.length, -'.ts'.length),
    load,
  ]),
)

async function overview(): Promise<string> {
  const rows = await Promise.all(
    [...commands].map(async ([name, load]) => `  ${name.padEnd(10)}${(await load()).summary}`),
  )
  return ['usage: phasecast COMMAND [options]', '', ...rows, '', 'phasecast COMMAND --help tells more.'].join('\n')
}

const isWrongCall = (error: unknown): error is Error =>
  error instanceof UsageError || String((error as NodeJS.ErrnoException).code).startsWith('ERR_PARSE_ARGS')

const repairOf = (error: unknown): string =>
  error instanceof InputError && error.fix ? `\nTo repair it: ${error.fix.title}` : ''

function say(text: string, code: number): number {
  console[code === 0 ? 'log' : 'error'](printable(text))
  return code
}

async function main([name, ...args]: string[]): Promise<number> {
  // `ps` shows a command line to every user of the machine, and `-e` may hold a password.
  process.title = `phasecast ${name ?? ''}`
  if (name === '--version') return say(version, 0)
  if (name === undefined || ['--help', '-h', 'help'].includes(name)) return say(await overview(), name ? 0 : 2)
  const command = await commands.get(name)?.()
  if (!command) {
    const near = didYouMean(name, commands.keys())
    return say(
      `phasecast: there is no command "${name}". ${near ? `Did you mean "${near}"?` : 'See phasecast --help.'}`,
      2,
    )
  }
  const own = args.includes('--') ? args.slice(0, args.indexOf('--')) : args
  if (own.includes('--help') || own.includes('-h')) return say(command.usage, 0)
  try {
    return await command.run(args)
  } catch (error) {
    if (isWrongCall(error)) return say(`phasecast: ${error.message}\n\n${command.usage}`, 2)
    if (error instanceof InputError || (error instanceof Error && 'syscall' in error))
      return say(`phasecast: ${describeError(error)}${repairOf(error)}`, 2)
    // Exit 1 would read as a predicted failure.
    return say(`phasecast: internal error: ${error instanceof Error ? error.stack : String(error)}`, 3)
  }
}

// A reader such as `head` may close the pipe early. A report that a full disk cut short must not look whole.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE' || error.code === 'EIO') return
  process.exitCode = say(`phasecast: the output is incomplete: ${describeError(error)}`, 2)
})
void main(process.argv.slice(2)).then((code) => (process.exitCode ??= code))
