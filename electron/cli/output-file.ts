import { InputError } from '../../simulator/base/errors'
import { diskFiles, toSimulatorPath } from '../service/disk-files'
import { inventoryFiles } from '../service/workspaces/inventory-files'

interface Sources {
  readonly playbook: string
  readonly inventories: readonly string[]
  readonly facts?: readonly string[]
  readonly recordings?: readonly string[]
  readonly images?: string
  readonly packages?: string
  readonly extraVars?: readonly string[]
  readonly limit?: string
}

/** A slip such as `--trace hosts` must not cost the user a file that the command reads. */
export function checkNotAnInput(output: string, sources: Sources, others: readonly string[] = []): void {
  const { playbook, inventories, facts = [], recordings = [], images = [], packages = [] } = sources
  const path = toSimulatorPath(output)
  if (diskFiles.kind(path) !== 'file') return
  const named = [...(sources.extraVars ?? []), sources.limit ?? ''].flatMap((text) => /^@(.+)/.exec(text)?.[1] ?? [])
  const inventory = inventoryFiles({ inventories: [...inventories] })
  const inputs = [playbook, inventory, facts, recordings, images, packages, named, others]
  if (inputs.flat().some((input) => diskFiles.realPath(input) === diskFiles.realPath(path)))
    throw new InputError(`${output} is one of the files that this reads. Name another to write.`)
}
