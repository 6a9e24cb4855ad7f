import { flushSync, mount, unmount, type Component } from 'svelte'

/** A component as CodeMirror wants the content of a tooltip. */
export function card<Props extends Record<string, unknown>>(
  component: Component<Props>,
  props: Props,
): { dom: HTMLElement; destroy(): void } {
  const dom = document.createElement('div')
  const mounted = mount(component, { target: dom, props })
  flushSync()
  return { dom, destroy: () => void unmount(mounted) }
}
