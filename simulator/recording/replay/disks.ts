import { isDict, type Dict } from '../../values'
import type { ModelWorld } from '../../world'

/** These touch no host, so skipping one leaves nothing unwritten. */
const WRITES_NOTHING = /^(set_fact|set_stats|debug|fail|assert|pause|add_host|group_by|include_vars)$/

/**
 * Keeps the hosts' virtual files in line with a recording. A host that an earlier attempt has set up skips the tasks
 * that would make its files, and a later task must not fail for want of them.
 */
export class Disks {
  private doubtedAt = -1

  constructor(private readonly world: Pick<ModelWorld, 'machine' | 'knownFacts'>) {}

  /** The recording skips a task that the model would run. It may have been delegated, so to any host. */
  skipped({ index, action }: { readonly index: number; readonly action: string }): void {
    if (index === this.doubtedAt || WRITES_NOTHING.test(action)) return
    this.doubtedAt = index
    for (const host of this.world.knownFacts.keys()) this.world.machine(host).disk.doubt()
  }

  /** A recorded `stat` found a file that the model lacks. Whatever made it made others too. */
  found(host: string, args: Dict, result: Dict): void {
    const [path, stat] = [args.get('path'), result.get('stat')]
    if (typeof path !== 'string' || !path.startsWith('/') || !isDict(stat) || stat.get('exists') !== true) return
    const { disk } = this.world.machine(host)
    if (disk.find(path).kind !== 'absent') return
    if (stat.get('isdir') === true) disk.makeFolder(path)
    else disk.put(path, { kind: 'file', content: '', fidelity: 'partial' })
    disk.doubt()
  }
}
