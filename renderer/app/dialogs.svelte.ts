import type { Component } from 'svelte'

/** A dialog's component is given this with its own props. Escape closes it with undefined. */
export interface DialogProps<Result> {
  close(result?: Result): void
}

class Dialogs {
  open = $state.raw<readonly { readonly component: Component; readonly props: object }[]>([])
}

export const dialogs = new Dialogs()

/** Shows a component whose root is `<Dialog>`, and gives what it closes with. */
export function showDialog<Props extends DialogProps<never>>(
  component: Component<Props>,
  props: Omit<Props, 'close'>,
): Promise<Parameters<Props['close']>[0]> {
  return new Promise((resolve) => {
    const close = (result?: never): void => {
      dialogs.open = dialogs.open.filter((other) => other !== entry)
      resolve(result)
    }
    const entry = { component: component as Component, props: { ...props, close } }
    dialogs.open = [...dialogs.open, entry]
  })
}
