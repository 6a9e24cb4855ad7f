import { closeSync, openSync, readSync, statSync } from 'node:fs'

/** The first `length` bytes of a file as text or, for a negative length, the last. Empty where there is no file. */
export function readPart(path: string, length: number): string {
  const size = statSync(path, { throwIfNoEntry: false })?.size
  if (!size) return ''
  const [descriptor, part] = [openSync(path, 'r'), Buffer.alloc(Math.min(size, Math.abs(length)))]
  try {
    return part.toString('utf8', 0, readSync(descriptor, part, 0, part.length, length < 0 ? size - part.length : 0))
  } finally {
    closeSync(descriptor)
  }
}
