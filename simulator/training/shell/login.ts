import { resolveFrom } from '../../base/paths'
import type { Simulation } from '../../predict'
import { dict, type Value } from '../../values'
import type { Output } from '../../world'
import { HostTask } from '../../world/task'
import { rootOf } from '../host-files'

/** A student's session on a simulated host. Paths are the host's own, wherever the installer really put its files. */
export class Login extends HostTask {
  private readonly root: string

  constructor(
    readonly simulation: Simulation,
    readonly host: string,
  ) {
    const { world, run, whole } = simulation
    const step = run.steps.at(-1) ?? whole.run.steps[0]!
    const call = { module: 'command', args: dict(), local: false, nested: false, checkMode: true, reads: [] }
    super(world, { ...call, step, host, target: host, variables: run.hostVariables(host) })
    this.root = rootOf(this.disk, host)
  }

  /** Both places that a path may mean, the installer's first. */
  places(text: string, folder: string): string[] {
    const path = resolveFrom(folder, text.replace(/^~(?=\/|$)/, '/root'))
    return this.root ? [this.root + path.replace(/\/$/, ''), path] : [path]
  }

  /** Whether the installer keeps this host in a folder, in which case all that it wrote is known. */
  get isPretend(): boolean {
    return this.root !== ''
  }

  override path(text: string, folder = this.home): string {
    const places = this.places(text, folder)
    return places.find((place) => this.disk.exists(place)) ?? places.at(-1)!
  }

  fact(name: string): Value | undefined {
    return this.facts.values.get(name)
  }

  on(host: string): Login {
    return new Login(this.simulation, host)
  }

  /** The inventory's host that a name or an address stands for. */
  findHost(name: string): string | undefined {
    const hosts = [...this.simulation.inventory.hosts.keys()]
    const goesBy = (host: string): boolean => {
      const { fqdn, address } = this.on(host).facts
      return [host.split('.')[0], fqdn, address].includes(name)
    }
    return hosts.includes(name) ? name : hosts.find(goesBy)
  }
}

/** Gives undefined for a use that is not simulated. */
export type Tool = (login: Login, words: readonly string[], folder: string) => Output | undefined

/** Rows with their columns lined up. */
export function table(rows: readonly (readonly string[])[]): Output {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0))
  const widths = (rows[0] ?? []).map((_, column) => width(column) + 3)
  return {
    stdout: rows
      .map(
        (row) =>
          `${row
            .map((cell, at) => cell.padEnd(widths[at]!))
            .join('')
            .trimEnd()}\n`,
      )
      .join(''),
  }
}
