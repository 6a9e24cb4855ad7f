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
}

/** A slip such as `--trace hosts` must not cost the user a file that the command reads. */
export function checkNotAnInput(output: string, sources: Sources): void {
  const { playbook, inventories, facts = [], recordings = [], images = [], packages = [] } = sources
  const path = toSimulatorPath(output)
  if (diskFiles.kind(path) !== 'file') return
  const inputs = [playbook, inventoryFiles({ inventories: [...inventories] }), facts, recordings, images, packages]
  if (inputs.flat().some((input) => diskFiles.realPath(input) === diskFiles.realPath(path)))
    throw new InputError(`${output} is one of the files that this reads. Name another to write.`)
}
