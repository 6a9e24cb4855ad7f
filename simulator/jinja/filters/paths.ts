import { posix, win32 } from 'node:path'
import { iterate } from '../../values/containers'
import { concrete, typeError } from '../../values/exceptions'
import { tuple } from '../../values/objects'
import { typeName } from '../../values/repr'
import { Unknown, type Value } from '../../values/value'
import type { TemplateContext } from '../context'
import { asText, plain, takes, type Callable, type Table } from '../signature'

export function asPath(value: Value): string {
  if (typeof value === 'string') return value
  throw typeError(`expected str, bytes or os.PathLike object, not ${typeName(value)}`)
}

const onPath = (run: (path: string, context: TemplateContext) => Value): Callable =>
  plain((value, context) => run(asPath(value), context))

/** Python's `os.path.split`. Unlike Node's, it takes what follows a last slash to be the name, even if that is nothing. */
function split(path: string, slashes: string): [string, string] {
  const cut = Math.max(...[...slashes].map((slash) => path.lastIndexOf(slash))) + 1
  let end = cut
  while (end > 0 && slashes.includes(path.charAt(end - 1))) end--
  return [path.slice(0, end || cut), path.slice(cut)]
}

function splitDrive(path: string): [string, string] {
  const drive = win32.parse(path).root.replace(/[\\/]$/, '')
  return [drive, path.slice(drive.length)]
}

const variable = (name: string, context: TemplateContext): string | undefined =>
  concrete(context.environment(name) ?? null) ?? undefined

const fromWorkingFolder = (): Unknown => new Unknown("Ansible's working folder")

export const PATH_FILTERS: Table = {
  basename: onPath((path) => split(path, '/')[1]),
  dirname: onPath((path) => split(path, '/')[0]),
  splitext: onPath((path) => {
    const extension = /[^./]\.*(\.[^./]*)$/.exec(path)?.[1] ?? ''
    return tuple([path.slice(0, path.length - extension.length), extension])
  }),
  win_basename: onPath((path) => split(splitDrive(path)[1], '\\/')[1]),
  win_dirname: onPath((path) => splitDrive(path)[0] + split(splitDrive(path)[1], '\\/')[0]),
  win_splitdrive: onPath((path) => tuple(splitDrive(path))),
  expanduser: onPath((path, context) => {
    if (/^~[^/]/.test(path)) return new Unknown(`the home folder in ${path}`)
    return path.replace(/^~/, () => variable('HOME', context)?.replace(/\/$/, '') ?? '~')
  }),
  expandvars: onPath((path, context) =>
    path.replace(
      /\$(?:(\w+)|\{([^}]*)\})/g,
      (whole, bare?: string, braced = '') => variable(bare ?? braced, context) ?? whole,
    ),
  ),
  fileglob: onPath((pattern, context) =>
    pattern.startsWith('/')
      ? context.lookup('fileglob', [pattern], new Map([['wantlist', true]]))
      : fromWorkingFolder(),
  ),
  realpath: onPath((path) => (path.startsWith('/') ? posix.resolve(path) : fromWorkingFolder())),
  relpath: takes('start?', (value, [from = '.']) => {
    const [path, start] = [asPath(value), asPath(from)]
    if (path.startsWith('/') !== start.startsWith('/')) return fromWorkingFolder()
    return posix.relative(posix.resolve('/', start), posix.resolve('/', path)) || '.'
  }),
  path_join: plain((parts) =>
    (typeof parts === 'string' ? [parts] : iterate(parts).map(asText)).reduce(
      (path, part) =>
        part.startsWith('/') ? part : path === '' || path.endsWith('/') ? path + part : `${path}/${part}`,
      '',
    ),
  ),
}
