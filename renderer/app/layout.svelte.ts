import { MediaQuery } from 'svelte/reactivity'
import { preference } from './preferences.svelte'

export const theme = preference<'system' | 'light' | 'dark'>('theme', 'system')

const systemIsDark = new MediaQuery('prefers-color-scheme: dark')

export const isDark = (): boolean => (theme.value === 'system' ? systemIsDark.current : theme.value === 'dark')

export const sizes = {
  timeline: preference('size.timeline', 284),
  explanation: preference('size.explanation', 368),
  panel: preference('size.panel', 250),
}

const view = preference('view', 'editor')
const panel = preference<string | null>('panel', null)

class Layout {
  /** The phase that is open in the task browser. */
  phase = $state<string>()

  get view(): string {
    return view.value
  }

  /** The open tab of the bottom panel, or null while that is folded away. */
  get panel(): string | null {
    return panel.value
  }

  showView(id: string): void {
    if (id !== view.value) view.value = id
  }

  showPanel(id: string | null): void {
    panel.value = id
  }
}

export const layout = new Layout()
