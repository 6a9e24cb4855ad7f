import { FitAddon } from '@xterm/addon-fit'
import { SearchAddon } from '@xterm/addon-search'
import { Terminal, type ITheme } from '@xterm/xterm'
import '@xterm/xterm/css/xterm.css'
import { api, onEvent } from '../../../app/api.svelte'

const SCROLLBACK = 10_000
/** The service pauses a program well above this, so it need not hear of every piece. */
const ACKNOWLEDGE_EVERY = 32 * 1024
const IS_MAC = navigator.platform.startsWith('Mac')

/** The theme's own colours, so that Ansible's green, yellow and red can be read on either ground. */
function themeOf(element: Element): ITheme {
  const colour = (name: string): string => getComputedStyle(element).getPropertyValue(`--${name}`).trim()
  const hues = {
    red: 'fail',
    green: 'pass',
    yellow: 'warn',
    blue: 'code-name',
    magenta: 'unknown',
    cyan: 'muted',
    black: 'faint',
    white: 'muted',
  }
  const palette = Object.entries(hues).flatMap(([hue, name]) => [
    [hue, colour(name)],
    [`bright${hue[0]!.toUpperCase()}${hue.slice(1)}`, colour(name)],
  ])
  return {
    ...Object.fromEntries(palette),
    brightWhite: colour('text'),
    background: colour('surface'),
    foreground: colour('text'),
    cursor: colour('accent'),
    selectionBackground: `${colour('accent')}55`,
  }
}

/** A closed terminal or a lost service shows elsewhere, and not once for each keystroke. */
const quietly = (call: Promise<unknown>): void => void call.catch(() => undefined)

/** One of the service's terminals, drawn in an element. */
export class Screen {
  private readonly xterm: Terminal
  private readonly fitter = new FitAddon()
  private readonly searcher = new SearchAddon()
  private readonly stoppers: (() => void)[] = []
  private received = 0
  private acknowledged = 0
  private replaying = 0

  constructor(
    private readonly id: string,
    element: HTMLElement,
    private readonly onFind: () => void,
  ) {
    const xterm = (this.xterm = new Terminal({
      fontFamily: getComputedStyle(element).getPropertyValue('--mono'),
      fontSize: 12,
      lineHeight: 1.1,
      scrollback: SCROLLBACK,
      theme: themeOf(element),
      cursorInactiveStyle: 'none',
      // Output is other people's text: a link in it leads nowhere.
      linkHandler: { activate: () => undefined },
    }))
    xterm.loadAddon(this.fitter)
    xterm.loadAddon(this.searcher)
    xterm.open(element)
    xterm.attachCustomKeyEventHandler((event) => this.isForProgram(event))
    // Replayed output may hold questions to the terminal, which were answered the first time.
    xterm.onData(
      (data) => (this.replaying > 0 && data.startsWith('\x1b')) || quietly(api.terminals.write({ id, data })),
    )
    xterm.onResize(({ cols, rows }) => quietly(api.terminals.resize({ id, columns: cols, rows: Math.max(2, rows) })))

    const resizes = new ResizeObserver(() => element.offsetHeight > 0 && this.fitter.fit())
    const themes = new MutationObserver(() => (xterm.options.theme = themeOf(element)))
    const follow = (): void => this.follow()
    resizes.observe(element)
    themes.observe(document.documentElement, { attributeFilter: ['data-theme'] })
    document.addEventListener('visibilitychange', follow)
    this.stoppers.push(
      () => resizes.disconnect(),
      () => themes.disconnect(),
      () => document.removeEventListener('visibilitychange', follow),
      onEvent('reconnected', follow),
      onEvent('terminals.output', (output) => output.id === id && this.show(output)),
    )
    if (element.offsetHeight > 0) this.fitter.fit()
    follow()
  }

  focus(): void {
    this.xterm.focus()
  }

  /** Gives whether there is a match. */
  find(text: string, backwards: boolean): boolean {
    return backwards ? this.searcher.findPrevious(text) : this.searcher.findNext(text)
  }

  dispose(): void {
    this.stoppers.forEach((stop) => stop())
    quietly(api.terminals.detach(this.id))
    this.xterm.dispose()
  }

  /** A page that is out of sight has its timers slowed, and would hold the program back. It catches up later. */
  private follow(): void {
    const { id, received } = this
    quietly(document.hidden ? api.terminals.detach(id) : api.terminals.attach({ id, since: received }))
  }

  private show({ text, end, replay }: { text: string; end: number; replay: boolean }): void {
    if (end <= this.received) return
    this.received = end
    if (replay) this.replaying++
    this.xterm.write(text, () => {
      if (replay) this.replaying--
      if (end - this.acknowledged < ACKNOWLEDGE_EVERY) return
      quietly(api.terminals.acknowledge({ id: this.id, end: (this.acknowledged = end) }))
    })
  }

  /** Ctrl-C copies where there is a selection, and otherwise interrupts. The browser itself does the pasting. */
  private isForProgram(event: KeyboardEvent): boolean {
    if (event.type !== 'keydown' || event.altKey || !(IS_MAC ? event.metaKey : event.ctrlKey)) return true
    const key = event.key.toLowerCase()
    if (key === 'v') return false
    if (key === 'f') this.onFind()
    else if (key === 'c' && (event.shiftKey || this.xterm.hasSelection())) {
      document.execCommand('copy')
      this.xterm.clearSelection()
    } else return true
    event.preventDefault()
    return false
  }
}
