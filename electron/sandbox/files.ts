import type { Files } from '../../simulator/base/files'
import { isInside, normalize } from '../../simulator/base/paths'
import { diskFiles } from '../service/disk-files'
import { ask } from './channel'

/** The tree is read directly, for speed. The parent reads any other file, if it sees fit. */
export function sandboxFiles(root: string | undefined): Files {
  const own = root !== undefined && diskFiles.kind(root) === 'directory' ? root : undefined
  const route =
    <M extends keyof Files>(method: M) =>
    (path: string): ReturnType<Files[M]> =>
      own !== undefined && isInside(own, normalize(path))
        ? (diskFiles[method](path) as ReturnType<Files[M]>)
        : ask({ kind: 'file', method, path })
  return {
    read: route('read'),
    size: route('size'),
    kind: route('kind'),
    list: route('list'),
    realPath: route('realPath'),
    isExecutable: route('isExecutable'),
  }
}
