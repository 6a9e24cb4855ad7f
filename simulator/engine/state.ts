import type { AnsibleError } from '../base/errors'
import type { Inventory, Setting } from '../inventory/model'
import type { Tree } from '../playbook'
import { dict, Unknown, type LazyMapping, type Value } from '../values/value'
import { definitionOf, layerOf, magic, type Layer } from './definitions'
import { Collector, Evaluation } from './evaluation'
import { FactsNamespace, Host } from './host'
import { InventoryVariables, type HostInventory } from './inventory-variables'
import { LiveInventory } from './live-inventory'
import { Notes } from './notes'
import type { Plugins } from './plugins'
import type { Definition } from './reads'
import type { PlayRun, RunFailure, Step } from './run'
import { groupsVariable, hostvarsVariable } from './shared-variables'
import type { World } from './world'

export const OMIT = '__omit_place_holder__5f1e0c0de5f1e0c0de5f1e0c0de5f1e0c0de5f1e'

export interface RunOptions {
  readonly tree: Tree
  readonly playbook: string
  readonly inventory: Inventory
  readonly extraVars: readonly Setting[]
  readonly limit?: string
  readonly tags?: readonly string[]
  readonly skipTags?: readonly string[]
  readonly world: World
  readonly plugins: Plugins
  /** The error with which the tree turns this version of Ansible away, once its playbooks have loaded. */
  readonly refusal?: AnsibleError
  /** Go on after a failure as though the task had worked, with its results unknown, to find the later ones. */
  readonly carryOn?: boolean
  /** Called before each step. The run waits for a promise, and ends with whatever is thrown. */
  readonly onStep?: (step: Step) => void | Promise<void>
}

/** What one run knows across its plays. */
export class RunState {
  readonly tree: Tree
  readonly world: World
  readonly plugins: Plugins
  readonly inventory: LiveInventory
  readonly extra: Layer
  readonly magic = new Map<string, Definition>()
  /** The magic variables that `hostvars` lacks. */
  readonly playMagic = new Map<string, Definition>()
  readonly connectionDefaults = new Map<string, Definition>()
  readonly groups: LazyMapping
  readonly hostvars: LazyMapping
  readonly hosts = new Map<string, Host>()

  readonly plays: PlayRun[] = []
  readonly steps: Step[] = []
  failures: RunFailure[] = []
  readonly assumptions = new Notes()
  readonly unsupported = new Notes()
  /** Why a variable that looks undefined might not be. */
  incomplete: string | undefined = undefined

  /** Goes up whenever any host's variables or groups change. */
  version = 0
  collector = new Collector()
  /** How many templates are being rendered within each other. */
  depth = 0
  /** The latest evaluation of each definition, condition and template, whichever host it was for. */
  readonly remembered = new Map<Definition | string, Evaluation>()
  playFolder = '/'

  private readonly inventoryVariables: InventoryVariables
  private varsFolder: string | undefined = undefined
  private readonly plainReads = new Map<Definition | string, Evaluation>()
  private draws = { key: '', seed: 0 }

  constructor(readonly options: RunOptions) {
    this.tree = options.tree
    this.world = options.world
    this.plugins = options.plugins
    this.inventory = new LiveInventory(options.inventory)
    this.inventoryVariables = new InventoryVariables(this.inventory, this.tree.loader)
    this.extra = layerOf(options.extraVars.map(definitionOf))
    this.groups = groupsVariable(this)
    this.hostvars = hostvarsVariable(this)
    const { version, major, minor, patch } = this.tree.dialect
    this.setMagic(this.magic, {
      groups: this.groups,
      omit: OMIT,
      ansible_version: dict({ string: version, full: version, major, minor, revision: patch }),
      ansible_playbook_python: '/usr/bin/python',
      ansible_check_mode: false,
      ansible_diff_mode: false,
      ansible_verbosity: 0,
      ansible_forks: Number(this.tree.config.setting('forks') ?? 5),
      ansible_inventory_sources: [...options.inventory.sources],
      ansible_run_tags: options.tags?.length ? [...options.tags] : ['all'],
      ansible_skip_tags: [...(options.skipTags ?? [])],
      ...(options.limit ? { ansible_limit: options.limit } : {}),
    })
    this.setMagic(this.playMagic, { hostvars: this.hostvars })
  }

  setMagic(layer: Map<string, Definition>, values: Record<string, Value>): void {
    for (const [name, value] of Object.entries(values)) {
      if (layer.get(name)?.value !== value) layer.set(name, magic(name, value))
    }
    this.version++
  }

  enterFolder(folder: string): void {
    this.playFolder = folder
    this.setMagic(this.magic, { playbook_dir: folder })
    const varsFolder = this.inventoryVariables.hasVariables(folder) ? folder : undefined
    if (varsFolder !== this.varsFolder) for (const host of this.hosts.values()) host.inventory = undefined
    this.varsFolder = varsFolder
  }

  host(name: string): Host {
    let host = this.hosts.get(name)
    if (!host) this.hosts.set(name, (host = new Host(name)))
    return host
  }

  inventoryOf(host: Host): HostInventory {
    return (host.inventory ??= this.inventoryVariables.of(host.name, this.varsFolder, host.added))
  }

  factsOf(host: Host): Definition {
    const onRead = (fact: Definition): number => this.collector.reads.push(this.plainRead(fact.name, fact))
    return (host.namespace ??= magic('ansible_facts', new FactsNamespace(host.facts.values(), onRead)))
  }

  /** The read of a name that is not set, or whose value needs no templating. */
  plainRead(name: string, definition: Definition | undefined): Evaluation {
    let read = this.plainReads.get(definition ?? name)
    if (!read || read.name !== name) {
      read = new Evaluation(name, definition)
      read.value = definition?.value
      read.unsafe = definition?.unsafe === true
      this.plainReads.set(definition ?? name, read)
    }
    return read
  }

  /** Notes that the task at hand was written for another version of Ansible, and means something else in this one. */
  blameVersion(): void {
    const name = 'ansible_version'
    this.collector.reads.push({
      name,
      definition: { name, kind: 'evidence', value: this.tree.dialect.version, final: true },
      reads: [],
    })
  }

  /** Notes something that the simulator cannot do, and gives the value that stands for its result. */
  cannot(what: string): Unknown {
    this.unsupported.add(`Phasecast cannot simulate ${what}.`, this.steps.at(-1))
    return new Unknown(what)
  }

  /** Seeded by the task and the host, so that an edit elsewhere does not change a generated name or password. */
  random(host: string): number {
    const span = this.steps.at(-1)?.span
    const key = `${span?.file.slice(-24)}:${span?.line} ${host}`
    if (this.draws.key !== key)
      this.draws = { key, seed: [...key].reduce((sum, c) => Math.imul(sum, 31) + c.charCodeAt(0), 7) }
    this.draws.seed = (Math.imul(this.draws.seed, 1664525) + 1013904223) >>> 0
    return this.draws.seed / 2 ** 32
  }
}
