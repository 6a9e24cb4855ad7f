import { app, type Session, type WebContents } from 'electron'
import { mayNavigate, mayRequest, mayUse } from './policy'

function lockSession(session: Session, service: () => string): void {
  // Chromium fetches a dictionary for each language in the list, even while checking is off.
  session.setSpellCheckerLanguages([])
  session.setSpellCheckerEnabled(false)
  session.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !mayRequest(url, service()) }))
  session.setPermissionCheckHandler((_, permission, origin) => mayUse(permission, origin, service()))
  session.setPermissionRequestHandler((_, permission, answer, { requestingUrl }) =>
    answer(mayUse(permission, requestingUrl, service())),
  )
  session.setDevicePermissionHandler(() => false)
  session.on('will-download', (event) => event.preventDefault())
}

function lockContents(contents: WebContents, service: () => string): void {
  contents.on('will-frame-navigate', (event) => mayNavigate(event.url, service()) || event.preventDefault())
  contents.on('will-redirect', (event) => mayNavigate(event.url, service()) || event.preventDefault())
  contents.on('will-attach-webview', (event) => event.preventDefault())
  contents.setWindowOpenHandler(() => ({ action: 'deny' }))
  contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp')
}

/** Holds every session and page to the policy. It must be called before the app is ready. */
export function lockDown(service: () => string): void {
  // For what Chromium does outside any page: it resolves no name, and neither looks for a proxy nor uses one.
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND, EXCLUDE 127.0.0.1')
  app.commandLine.appendSwitch('no-proxy-server')
  app.on('session-created', (session) => lockSession(session, service))
  app.on('web-contents-created', (_, contents) => lockContents(contents, service))
}
