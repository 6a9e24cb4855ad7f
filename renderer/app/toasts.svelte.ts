export interface Toast {
  readonly text: string
  readonly tone?: 'info' | 'pass' | 'error'
  readonly action?: { readonly title: string; run(): unknown }
}

const SHOWN_MS = 7000
const ERROR_SHOWN_MS = 20_000
const MAX_SHOWN = 3

class Toasts {
  shown = $state.raw<readonly Toast[]>([])
  /** What is under way, for the status bar. */
  work = $state.raw<readonly { readonly text: string }[]>([])

  dismiss(toast: Toast): void {
    this.shown = this.shown.filter((other) => other !== toast)
  }
}

export const toasts = new Toasts()

export function toast(text: string, options: Omit<Toast, 'text'> = {}): void {
  const added = { text, ...options }
  toasts.shown = [...toasts.shown.filter((other) => other.text !== text), added].slice(-MAX_SHOWN)
  setTimeout(() => toasts.dismiss(added), options.tone === 'error' ? ERROR_SHOWN_MS : SHOWN_MS)
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

export const toastError = (error: unknown): void => toast(messageOf(error), { tone: 'error' })

/** Shows `text` with a spinner in the status bar until the work is done. */
export function withProgress<Result>(text: string, work: Promise<Result>): Promise<Result> {
  const entry = { text }
  toasts.work = [...toasts.work, entry]
  return work.finally(() => (toasts.work = toasts.work.filter((other) => other !== entry)))
}
