/** What people give in the place of a text file, by how it begins. */
const BINARIES: readonly (readonly [start: string, what: string])[] = [
  ['\x1f\x8b', 'a file compressed with gzip'],
  ['\xfd7zXZ', 'a file compressed with xz'],
  ['PK\x03\x04', 'a zip archive, a Word document or a spreadsheet'],
  ['\xd0\xcf\x11\xe0', 'a Word document or a spreadsheet'],
  ['%PDF-', 'a PDF document'],
  ['{\\rtf', 'rich text, as TextEdit and WordPad save it'],
]

export const whatBinaryIs = (bytes: Uint8Array): string | undefined =>
  BINARIES.find(([start]) => Buffer.from(start, 'latin1').equals(bytes.subarray(0, start.length)))?.[1]
