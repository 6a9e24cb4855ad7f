import '@fontsource-variable/inter/wght.css'
import '@fontsource-variable/jetbrains-mono/wght.css'
import './styles/tokens.css'
import './styles/base.css'
import './styles/classes.css'
import { mount } from 'svelte'
import { onEvent } from './app/api.svelte'
import { features, type WindowFeature } from './app/features'
import { loadPreferences } from './app/preferences.svelte'
import { toast, toastError } from './app/toasts.svelte'
import { reopenLastWorkspace } from './app/workspace.svelte'
import App from './frame/App.svelte'

features.push(
  ...Object.values(import.meta.glob<WindowFeature>('./features/*/index.ts', { import: 'feature', eager: true })),
)

// So a call that fails needs no handler of its own to be seen.
addEventListener('unhandledrejection', (event) => {
  toastError(event.reason)
  // A plain Error is a refusal meant for the user. Any other kind is a fault, and belongs in the console too.
  if (event.reason?.name === 'Error') event.preventDefault()
})
onEvent('notice', ({ text, tone }) => toast(text, { tone }))

void loadPreferences()
  .then(reopenLastWorkspace)
  .finally(() => mount(App, { target: document.body }))
