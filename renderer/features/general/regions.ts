const FOCUSABLE = ':is(button, input, select, textarea, summary, [tabindex]):not(:disabled, [tabindex="-1"])'
/** What a region is there for, where it has such a thing. */
const MAIN = '[contenteditable="true"], .xterm textarea, [role="listbox"], [role="grid"] [tabindex="0"]'

const firstVisible = (region: Element, selector: string): HTMLElement | undefined =>
  [...region.querySelectorAll<HTMLElement>(selector)].find((element) => element.checkVisibility())

/** Goes round the title bar, the phases, the centre, the explanation and the panel. */
export function focusNextRegion(step: 1 | -1): void {
  const regions = [...document.querySelectorAll('[data-region]')].filter((region) => firstVisible(region, FOCUSABLE))
  const at = regions.findIndex((region) => region.contains(document.activeElement))
  const next = regions.at((at + step) % regions.length)
  if (next) (firstVisible(next, MAIN) ?? firstVisible(next, FOCUSABLE))?.focus()
}
