/** What the window may do. Each answer is no unless a rule here says yes. `service` is the service's address. */

function parse(url: string): URL | undefined {
  try {
    return new URL(url)
  } catch {
    return undefined
  }
}

const isOwnOrigin = (url: string, service: string): boolean => service.startsWith(`${parse(url)?.origin}/`)

/** The window has one page. Any other would be handed the preload script too. */
export const mayNavigate = (url: string, service: string): boolean => url.split('#', 1)[0] === service

/** Other ports of this machine are refused as well: they are other programs. */
export function mayRequest(url: string, service: string): boolean {
  return url.startsWith('data:') || isOwnOrigin(url.replace(/^ws:/, 'http:'), service)
}

/** A Copy button writes to the clipboard. Nothing reads it unasked. */
export const mayUse = (permission: string, requester: string, service: string): boolean =>
  permission === 'clipboard-sanitized-write' && isOwnOrigin(requester, service)
