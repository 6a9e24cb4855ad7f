import { InputError } from '../../../simulator/base/errors'

const SYSTEM_ERRORS: Readonly<Record<string, string>> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'your disk quota is used up',
  EROFS: 'the folder is read-only',
  EACCES: 'you do not have permission',
  EPERM: 'you do not have permission',
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'a part of the path is not a folder',
  EISDIR: 'it is a folder',
  EADDRINUSE: 'another program is using that port',
  EEXIST: 'it already exists',
}

/** The cause of a failed system call, in words. */
export const reasonOf = (error: unknown): string =>
  SYSTEM_ERRORS[String((error as NodeJS.ErrnoException).code)] ??
  (error instanceof Error ? error.message : String(error))

export function describeError(error: unknown): string {
  if (error instanceof InputError && error.span) return `${error.span.file}:${error.span.line}: ${error.message}`
  const { path } = error as NodeJS.ErrnoException
  return (path ? `${path}: ${reasonOf(error)}` : reasonOf(error)) || 'The service failed.'
}
