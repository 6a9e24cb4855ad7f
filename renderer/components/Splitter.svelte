<script lang="ts">
  interface Props {
    label: string
    /** The size of the pane, in pixels. */
    size: { value: number }
    /** The side of the splitter that the pane lies on. */
    pane: 'left' | 'right' | 'bottom'
    min: number
    max: number
  }
  const { label, size, pane, min, max }: Props = $props()
  const KEY_STEP = 16
  let grabbed: { at: number; size: number } | undefined

  const position = (event: PointerEvent): number => (pane === 'bottom' ? event.clientY : event.clientX)

  function move(from: number, by: number): void {
    size.value = Math.round(Math.max(min, Math.min(max, from + (pane === 'left' ? by : -by))))
  }

  function grab(event: PointerEvent): void {
    event.preventDefault()
    ;(event.target as Element).setPointerCapture(event.pointerId)
    grabbed = { at: position(event), size: size.value }
  }

  function onkeydown({ key }: KeyboardEvent): void {
    const direction = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key]
    if (direction) move(size.value, direction * KEY_STEP)
  }
</script>

<!-- A separator that takes the focus is a widget in ARIA, which Svelte's check does not know. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  role="separator"
  tabindex="0"
  aria-label={label}
  aria-orientation={pane === 'bottom' ? 'horizontal' : 'vertical'}
  aria-valuenow={size.value}
  aria-valuemin={min}
  aria-valuemax={max}
  onpointerdown={grab}
  onpointermove={(event) => grabbed && move(grabbed.size, position(event) - grabbed.at)}
  onlostpointercapture={() => (grabbed = undefined)}
  {onkeydown}
></div>

<style>
  div {
    position: relative;
    z-index: 5;
    flex: 0 0 1px;
    background: var(--border);
    cursor: col-resize;
    touch-action: none;
  }
  div::after {
    content: '';
    position: absolute;
    inset: 0 -3px;
  }
  [aria-orientation='horizontal'] {
    cursor: row-resize;
  }
  [aria-orientation='horizontal']::after {
    inset: -3px 0;
  }
  div:hover,
  div:focus-visible {
    outline: 1px solid var(--accent);
    outline-offset: 0;
    background: var(--accent);
  }
</style>
