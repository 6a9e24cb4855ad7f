import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'

const here = import.meta.dirname

export const variables = readFileSync(join(here, 'variables.json'), 'utf8')

/** Each .txt file has one template a line, where ⏎ stands for a line break. */
export const families = Object.fromEntries(
  readdirSync(here)
    .filter((name) => name.endsWith('.txt'))
    .map((name) => [
      name.replace('.txt', ''),
      readFileSync(join(here, name), 'utf8')
        .split('\n')
        .filter(Boolean)
        .map((line) => line.replaceAll('⏎', '\n')),
    ]),
)

/** The Python of the `ansible-playbook` on PATH. */
export function ansiblePython() {
  const folders = (process.env.PATH ?? '').split(delimiter)
  const command = folders.map((folder) => join(folder, 'ansible-playbook')).find(existsSync)
  return command && /^#!\s*(\S*python\S*)/.exec(readFileSync(command, 'utf8'))?.[1]
}

export function runReal(python, templates) {
  const output = execFileSync(python, [join(here, 'templar.py')], {
    input: JSON.stringify({ variables, templates }),
    env: { ...process.env, TZ: 'UTC', LC_ALL: 'C.UTF-8', PYTHONDONTWRITEBYTECODE: '1' },
    stdio: ['pipe', 'pipe', 'ignore'],
    maxBuffer: Infinity,
  })
  return JSON.parse(output.toString())
}
