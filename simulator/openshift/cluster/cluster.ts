import { relativeTo } from '../../base/paths'
import { dict, type Dict, type Value } from '../../values'
import type { HostTask, Invocation, Module, Output, SoftwareModel } from '../../world'
import { treeText, type TreeDescription } from '../tree'
import { HOST_MODULES } from './host-modules'
import { Nodes } from './nodes'
import { ObjectStore } from './objects'
import { ADMIN_MODULES } from './oc-admin'
import { done, OBJECT_MODULES, type OcModule } from './oc-objects'
import { clusterProgram } from './programs'
import { CLOUD_FACTS, cloudMetadata } from './provider'

const OC_MODULES = new Map<string, OcModule>(Object.entries({ ...OBJECT_MODULES, ...ADMIN_MODULES }))
const OTHER_MODULES = new Map(Object.entries(HOST_MODULES))

const NEEDS_A_CLUSTER = /upgrade|scaleup/

/** A healthy OpenShift 3 cluster, as the installer's modules and commands see it. It outlasts a run. */
export class Cluster implements SoftwareModel {
  readonly objects = new ObjectStore()
  readonly nodes: Nodes
  /** The build that the repositories offer. */
  readonly version: string
  /** Whether a simulated run made the cluster, as opposed to finding it there. */
  isInstalled = false
  private hasMissedWork = false
  private objectModule?: string

  constructor(readonly tree: TreeDescription) {
    this.nodes = new Nodes(tree, this.objects)
    this.version = `${tree.release ?? '3.11'}.0`
  }

  /** Whether the model saw every object made. */
  get isFullyKnown(): boolean {
    return this.isInstalled && !this.hasMissedWork && this.objects.unread.length === 0
  }

  /** Why nothing can be said of a playbook without a recording, where that is so. */
  cannotKnow(playbook: string): string | undefined {
    const kind = NEEDS_A_CLUSTER.exec(relativeTo(this.tree.root, playbook))?.[0]
    if (!kind || this.isInstalled || this.tree.release === undefined) return undefined
    return `${kind === 'upgrade' ? 'an upgrade' : 'a scale-up'} with no recording of the cluster: the model knows only fresh hosts`
  }

  /** A later phase run by itself finds the nodes that the earlier ones would have joined. */
  nodesFor(task: HostTask): Nodes {
    if (!this.isInstalled && this.nodes.isEmpty) {
      this.nodes.assumeInstalled(task)
      task.assumption = "The inventory's nodes have joined the cluster."
    }
    return this.nodes
  }

  /** OKD goes on CentOS, and hosts are in the cloud that the inventory names. */
  facts(task: HostTask): Dict {
    const setting = (...names: string[]): Value | undefined => {
      const name = names.find((candidate) => task.call.variables.has(candidate))
      return name && task.variable(name)
    }
    const isOrigin = setting('openshift_deployment_type', 'deployment_type') === 'origin'
    return dict({
      ...(isOrigin && { ansible_distribution: 'CentOS', ansible_distribution_release: 'Core' }),
      ...CLOUD_FACTS.get(String(setting('openshift_cloudprovider_kind'))),
    })
  }

  module(name: string): Module | undefined {
    const other = OTHER_MODULES.get(name)
    if (other) return (task) => other(task, this)
    if (!name.startsWith('oc_')) return undefined
    return (task) => {
      const { changed, results } = OC_MODULES.get(name)?.(this, task) ?? done()
      const state = task.args.raw('state') ?? 'present'
      // From 2.8 on, Ansible renames a module's `results` that is not a list. Late builds of 3.11 use another key.
      if (task.world.options.dialect.since(2, 8) && !Array.isArray(results) && this.usesOldResultsKey())
        return { changed, state, ansible_module_results: results }
      return { changed, state, results, module_results: results }
    }
  }

  private usesOldResultsKey(): boolean {
    this.objectModule ??= treeText(this.tree, 'roles/lib_openshift/library/oc_obj.py')
    return this.objectModule !== '' && !this.objectModule.includes('module_results')
  }

  computes(name: string): boolean {
    return name === 'openshift_facts'
  }

  serve(task: HostTask, url: string): string | undefined {
    return cloudMetadata(task, url)
  }

  answer(run: Invocation): Output | undefined {
    return clusterProgram(run.name)?.(run, this)
  }

  missed(): void {
    this.hasMissedWork = true
  }

  owns(path: string): boolean {
    return /origin|openshift|etcd/.test(path)
  }

  installed(task: HostTask, name: string): void {
    if (!/^(origin|atomic-openshift)(-node|-master)?$/.test(name)) return
    for (const path of ['/usr/bin/openshift', '/usr/bin/oc'])
      task.write(path, '', { fidelity: 'partial', mode: '0755' })
  }
}

export const createCluster = (tree: TreeDescription): Cluster => new Cluster(tree)
