/** An attachment for `<dialog>`. The focus starts on `[data-first]`, if there is one, and goes back afterwards. */
export function modal(dialog: HTMLDialogElement): () => void {
  const opener = document.activeElement as HTMLElement | null
  dialog.showModal()
  dialog.querySelector<HTMLElement>('[data-first]')?.focus()
  return () => queueMicrotask(() => document.activeElement === document.body && opener?.focus())
}
