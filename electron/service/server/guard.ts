import { timingSafeEqual } from 'node:crypto'
import type { IncomingMessage } from 'node:http'

// Any port will do, since an SSH tunnel may listen on another one than the service.
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/

function isToken(given: string, token: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(token)]
  return a.length === b.length && timingSafeEqual(a, b)
}

/**
 * The path that a request asks for, or undefined where it is refused. The token is the first part of every path:
 * a cookie would also go to every other server on this machine, because cookies ignore ports.
 */
export function admit(
  { url = '', headers }: Pick<IncomingMessage, 'url' | 'headers'>,
  token: string,
): string | undefined {
  const { host = '', origin, upgrade } = headers
  if (!LOOPBACK_HOST.test(host)) return undefined
  // A browser leaves Origin out when it navigates, and never when it opens a socket.
  if ((origin !== undefined || upgrade !== undefined) && origin !== `http://${host}`) return undefined
  const [, given = '', path = ''] = /^\/([^/?]*)(.*)$/.exec(url) ?? []
  return isToken(given, token) ? path : undefined
}

export const securityHeaders = (host: string): Record<string, string> => ({
  'Content-Security-Policy': [
    "default-src 'none'",
    "script-src 'self'",
    // CodeMirror and xterm write their own style elements, and xterm takes no nonce.
    "style-src 'self' 'unsafe-inline'",
    "font-src 'self'",
    "img-src 'self' data:",
    `connect-src ws://${host}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; '),
  'Cache-Control': 'no-store',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
})
