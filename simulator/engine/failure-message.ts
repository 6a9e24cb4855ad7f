import { pyStr } from '../values'
import { isDict, type Dict, type Value } from '../values/value'

const textOf = (value: Value | undefined): string =>
  value === undefined || value === null ? '' : Array.isArray(value) ? value.map(pyStr).join('\n') : pyStr(value).trim()

/** Parts of a result that failed on their own, such as each check of a plugin that runs several. */
function failedParts(result: Dict): string[] {
  return [...result.values()]
    .filter(isDict)
    .flatMap((parts) => [...parts])
    .flatMap(([name, part]) =>
      isDict(part) && part.get('failed') === true ? [`${pyStr(name)}: ${textOf(part.get('msg'))}`] : [],
    )
}

/** What a failed result says to a person. */
export function failureMessage(result: Dict): string {
  const parts = failedParts(result)
  if (parts.length > 0) return parts.join('\n')
  const said = ['msg', 'reason', 'stderr'].map((key) => textOf(result.get(key))).filter(Boolean)
  if (result.get('msg') === 'Assertion failed') return `Assertion failed: ${textOf(result.get('assertion'))}`
  if (said.length > 0) return said.join('\n')
  if (result.get('failed_when_result') === true) return "The task's failed_when condition holds."
  return result.has('attempts')
    ? `The task's until condition is still false after ${textOf(result.get('attempts'))} retries.`
    : 'The task failed.'
}
