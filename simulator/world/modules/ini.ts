import { regexEscape } from '../../values'
import type { ModuleResult } from '../model'
import type { HostTask } from '../task'
import { editFile, linesOf, withEnding } from './edit'

export function iniFile(task: HostTask): ModuleResult {
  const { args } = task
  const removes = args.choice('state', ['absent', 'present']) === 'absent'
  return editFile(task, args.flag('create') === false ? 'fail' : 'create', (text) => {
    const [section, option, value] = [args.text('section'), args.text('option'), args.text('value')]
    const assignment =
      value === undefined ? `${option}\n` : `${option}${args.flag('no_extra_spaces') ? '=' : ' = '}${value}\n`
    // The module starts an empty file with a blank line.
    const lines = text === '' && !removes ? ['\n'] : linesOf(text).map(withEnding)
    const header = section ? lines.findIndex((line) => line.startsWith(`[${section}]`)) : -1
    if (section && header < 0) return removes ? text : [...lines, `[${section}]\n`, option ? assignment : ''].join('')

    const next = lines.findIndex((line, index) => index > header && line.startsWith('['))
    const end = next < 0 ? lines.length : next
    if (option === undefined) {
      if (removes) lines.splice(Math.max(header, 0), end - Math.max(header, 0))
      return removes ? lines.join('') : text
    }

    const setting = new RegExp(`^${removes ? '' : '[#;]?'}[ \\t]*${regexEscape(option)}[ \\t]*(=|\\n)`)
    const body = lines.slice(header + 1, end)
    const found = body.findIndex((line) => setting.test(line))
    if (found >= 0) body.splice(found, 1, ...(removes ? [] : [assignment]))
    else if (removes) return text
    else body.splice(body.findLastIndex((line) => !/^\s*([#;].*\s*)?$/.test(line)) + 1, 0, assignment)
    return [...lines.slice(0, header + 1), ...body, ...lines.slice(end)].join('')
  })
}
