import { messageOf } from './toasts.svelte'

export interface Loaded<Value> {
  /** The latest answer, which stays while the next is on its way. */
  readonly value: Value | undefined
  readonly error: string | undefined
  readonly loading: boolean
}

/**
 * Loads again whenever the state that `load` reads before its first `await` changes, and drops answers that come
 * too late. Where `load` gives undefined there is nothing to ask yet. Call it as a component starts.
 */
export function loaded<Value>(load: () => Promise<Value> | undefined): Loaded<Value> {
  let result = $state.raw<{ value?: Value; error?: string }>({})
  let loading = $state(true)
  $effect(() => {
    let wanted = true
    const settle = (settled: typeof result): void => {
      if (wanted) [result, loading] = [settled, false]
    }
    loading = true
    load()?.then(
      (value) => settle({ value }),
      (error) => settle({ error: messageOf(error) }),
    )
    return () => (wanted = false)
  })
  return {
    get value() {
      return result.value
    },
    get error() {
      return result.error
    },
    get loading() {
      return loading
    },
  }
}
