/** `mixed` leaves each carriage return in the editor's text, where it shows as ^M and is saved as it stands. */
export type LineEnds = 'LF' | 'CRLF' | 'mixed'

export function lineEndsOf(text: string): LineEnds {
  if (!text.includes('\r')) return 'LF'
  return /\r(?!\n)|(?<!\r)\n/.test(text) ? 'mixed' : 'CRLF'
}
