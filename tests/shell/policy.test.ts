import { describe, expect, test } from 'vitest'
import { mayNavigate, mayRequest, mayUse } from '../../electron/shell/policy'

const SERVICE = 'http://127.0.0.1:4100/token/'
const FOREIGN = [
  'https://example.invalid/',
  'http://127.0.0.1:41000/token/',
  'http://127.0.0.1:410/token/',
  'http://127.0.0.1/token/',
  'http://localhost:4100/token/',
  'https://127.0.0.1:4100/token/',
  'http://127.0.0.1:4100@example.invalid/token/',
  'ws://127.0.0.1:4101/token/api',
  'file:///etc/hostname',
  'javascript:void 0',
  'about:blank',
  'not an address',
  '',
]

describe('the window', () => {
  test('loads the service’s files and opens its socket', () => {
    const own = [`${SERVICE}assets/index.js`, 'ws://127.0.0.1:4100/token/api', 'data:image/png;base64,']
    expect(own.filter((url) => !mayRequest(url, SERVICE))).toEqual([])
  })

  test('requests nothing from anywhere else, this machine included', () => {
    expect(FOREIGN.filter((url) => mayRequest(url, SERVICE))).toEqual([])
  })

  test('requests nothing before there is a service', () => {
    expect([SERVICE, ...FOREIGN].filter((url) => mayRequest(url, ''))).toEqual([])
  })

  test('stays on its one page', () => {
    const urls = [SERVICE, `${SERVICE}#top`, `${SERVICE}logo.svg`, 'data:text/html,', ...FOREIGN]
    expect(urls.filter((url) => mayNavigate(url, SERVICE))).toEqual([SERVICE, `${SERVICE}#top`])
  })

  test('may write to the clipboard, and has no other permission', () => {
    const asked = ['clipboard-sanitized-write', 'clipboard-read', 'media', 'notifications', 'openExternal', 'unknown']
    expect(asked.filter((name) => mayUse(name, SERVICE, SERVICE))).toEqual(['clipboard-sanitized-write'])
    expect(FOREIGN.filter((url) => mayUse('clipboard-sanitized-write', url, SERVICE))).toEqual([])
  })
})
