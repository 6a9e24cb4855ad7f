/** Whether `--tags` and `--skip-tags` leave a task with these tags in the run. */
export function isSelected(
  tags: readonly string[],
  only: readonly string[] = [],
  skip: readonly string[] = [],
): boolean {
  const own = tags.length > 0 ? tags : ['untagged']
  const hasAny = (wanted: readonly string[]): boolean => wanted.some((tag) => own.includes(tag))
  const byDefault = only.length === 0 || only.includes('all') || (only.includes('tagged') && tags.length > 0)
  if (!own.includes('always') && !hasAny(only) && !(byDefault && !own.includes('never'))) return false
  if (skip.includes('all')) return own.includes('always') && !skip.includes('always')
  return !hasAny(skip) && !(skip.includes('tagged') && tags.length > 0)
}
