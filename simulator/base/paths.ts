import { posix } from 'node:path'

export const { basename, dirname, extname, join, normalize } = posix

/** A drive letter counts, since paths on Windows reach the simulator as `C:/site/hosts`. */
export const isAbsolute = (path: string): boolean => /^(\/|[A-Za-z]:\/)/.test(path)

export const resolveFrom = (folder: string, path: string): string =>
  (isAbsolute(path) ? normalize(path) : join(folder, path)).replace(/(.)\/$/, '$1')

export const isInside = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`)

/** The path from `folder` where it lies inside it, and otherwise the path as it is. */
export const relativeTo = (folder: string, path: string): string =>
  isInside(folder, path) ? path.slice(folder.length).replace(/^\//, '') : path
