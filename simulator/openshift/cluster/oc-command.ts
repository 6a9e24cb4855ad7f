import { dumpJson, Unknown, type Dict } from '../../values'
import { failure, lines, Options, YamlDocument, type Content, type Invocation, type Output } from '../../world'
import { isBefore } from '../tree'
import { deleteObjects, getObject, listObjects, PLACEHOLDER } from './api'
import { CERTIFICATE_COMMANDS, kubeconfig } from './certificates'
import type { Cluster } from './cluster'
import { printJsonPath } from './json-path'
import { listAt, normalKind, textAt } from './manifest'
import { applyFiles } from './oc-objects'
import { parseLabels } from './selectors'
import { ProcessedTemplate } from './templates'

const TAKES_VALUE =
  /^(-[nlofpc]|--(namespace|selector|output|filename|param|config|kubeconfig|certificate-authority|user|name|template|raw|field-selector))$/

/** One use of the `oc` command. */
interface Use {
  readonly cluster: Cluster
  readonly run: Invocation
  readonly options: Options
  /** After the verb. */
  readonly operands: readonly string[]
  readonly namespace: string
}

/** The kind and name in `KIND NAME` or `KIND/NAME`. */
function target([first = '', second]: readonly string[]): [kind: string, name?: string] {
  const [kind = '', name = second] = first.split('/')
  return [normalKind(kind), name]
}

function get({ cluster, run, options, operands, namespace }: Use): Output | undefined {
  const [kind, name] = target(operands)
  // The installer lists what is running in order to restart it, and the model follows no restarts.
  if (kind === '' || kind.includes(',') || (name === undefined && !/^(node|secret)$/.test(kind))) return undefined
  const selector = options.value('-l', '--selector')
  const found =
    name === undefined
      ? listObjects(cluster, run.task, {
          kind,
          selector,
          namespace: options.has('--all-namespaces') ? undefined : namespace,
        })
      : getObject(cluster, run.task, kind, namespace, name)
  if (!found) return failure(`Error from server (NotFound): ${kind} "${name}" not found`)

  const format = options.value('-o', '--output') ?? ''
  if (format === 'json') return { stdout: dumpJson(found, { indent: 4 }) }
  if (format === 'yaml') return { stdout: new YamlDocument(found) }
  if (format.startsWith('jsonpath=')) {
    const stdout = printJsonPath(format.slice('jsonpath='.length), found)
    return stdout === undefined ? undefined : { stdout }
  }
  const names = (name === undefined ? listAt(found, 'items') : [found]).map(
    (item) => textAt(item, 'metadata', 'name') ?? '',
  )
  if (format === 'name') return lines(names.map((item) => `${kind}/${item}`))
  return format === ''
    ? lines(names.length > 0 && !options.has('--no-headers') ? ['NAME', ...names] : names)
    : undefined
}

function apply({ cluster, run, options, namespace }: Use): Output | undefined {
  const files = options.values('-f', '--filename')
  if (files.length === 0) return undefined
  const { input = '' } = run
  if (files.includes('-')) cluster.objects.apply(run.task, namespace, () => [input])
  const missing = applyFiles(cluster, run.task, namespace, files.filter((file) => file !== '-').map(run.path))
  return missing === undefined ? lines(['created']) : failure(`error: the path "${missing}" does not exist`)
}

function processed({ cluster, run, options, operands, namespace }: Use): ProcessedTemplate {
  const assignments = [...options.values('-p', '--param'), ...operands.filter((word) => word.includes('='))]
  const parameters = new Map(assignments.map((text) => [text.replace(/=.*/s, ''), text.slice(text.indexOf('=') + 1)]))
  const file = options.value('-f', '--filename')
  if (file !== undefined) {
    const entry = file === '-' ? undefined : run.task.open(run.path(file))
    const content: Content | undefined = entry ? run.task.contentOf(entry, file) : run.input
    return new ProcessedTemplate(content ?? new Unknown(`the template ${file}`), parameters)
  }
  const [name = '', from] = (options.value('--template') ?? operands[0] ?? '').split('//').reverse()
  const find = (): Dict | undefined =>
    (cluster.objects.get('template', from ?? namespace, name) ?? cluster.objects.get('template', 'openshift', name))
      ?.manifest
  return new ProcessedTemplate(find, parameters)
}

function newApp(use: Use): Output {
  const template = processed(use)
  use.cluster.objects.apply(use.run.task, use.namespace, () => [template])
  return lines(['created'])
}

function remove({ cluster, options, operands, namespace }: Use): Output {
  const [, name] = target(operands)
  const selector = options.value('-l', '--selector')
  for (const kind of name === undefined && selector === undefined
    ? []
    : (operands[0] ?? '').replace(/\/.*/, '').split(',')) {
    deleteObjects(cluster, { kind: normalKind(kind), namespace, selector }, name)
  }
  return {}
}

function label({ cluster, run, operands }: Use): Output {
  const [kind, name = ''] = target(operands)
  const node = kind === 'node' ? cluster.nodes.get(name) : undefined
  const labels = parseLabels(operands.join(','))
  if (node) cluster.nodes.change(node, { labels: new Map([...node.labels, ...labels]) }, run.task.call.reads)
  return {}
}

function config({ run, options, operands: [verb, name = ''] }: Use): Output | undefined {
  const path = run.path(options.value('--config', '--kubeconfig') ?? '~/.kube/config')
  const file = run.task.disk.file(path)
  if (verb === 'view') return file && { stdout: file.content }
  const [, cluster, user] = name.split('/')
  if (verb === 'use-context' && cluster && user) {
    run.task.write(path, kubeconfig(`https://${cluster}`, user), { fidelity: 'modelled' })
  }
  return {}
}

function admin(use: Use): Output | undefined {
  const { cluster, run, options, operands } = use
  const verb = (operands[0] === 'ca' ? operands[1] : operands[0]) ?? ''
  if (verb === 'create-master-certs') cluster.isInstalled = true
  if (verb === 'create-bootstrap-project-template') {
    return {
      stdout: `kind: Template\nmetadata:\n  name: ${options.value('--name') ?? 'project-request'}\nobjects: []\n`,
    }
  }
  const create = CERTIFICATE_COMMANDS.get(verb)
  create?.(run, options)
  return create || /^(policy|pod-network|drain)$/.test(verb) ? {} : undefined
}

function serviceAccounts({ operands: [verb, name = ''] }: Use): Output {
  return verb === 'create-kubeconfig' ? { stdout: kubeconfig('https://localhost:8443', name) } : lines([PLACEHOLDER])
}

/** The commands inside pods whose answers the installer reads: heketi's and Elasticsearch's. */
function inPod({ cluster, run }: Use): Output | undefined {
  const line = run.words.join(' ')
  if (line.includes('server operations info')) return lines(['In-Flight: 0'])
  const version = { number: isBefore(cluster.tree, 11) ? '2.4.4' : '5.6.13' }
  return line.endsWith('https://localhost:9200/') ? { stdout: JSON.stringify({ version }) } : undefined
}

const VERBS = new Map<string, (use: Use) => Output | undefined>(
  Object.entries({
    get,
    apply,
    create: apply,
    replace: apply,
    auth: apply,
    process: (use: Use) => ({ stdout: processed(use) }),
    'new-app': newApp,
    delete: remove,
    label,
    config,
    adm: admin,
    admin,
    serviceaccounts: serviceAccounts,
    sa: serviceAccounts,
    exec: inPod,
    rsh: inPod,
    version: ({ cluster, run }: Use) => lines([`${run.name} v${cluster.version}`, 'kubernetes v1']),
    ...Object.fromEntries(['rollout', 'annotate', 'patch', 'scale'].map((verb) => [verb, () => ({})])),
  }),
)

export function ocCommand(cluster: Cluster, run: Invocation): Output | undefined {
  const options = new Options(run.name === 'oadm' ? ['adm', ...run.words] : run.words, TAKES_VALUE)
  // A line that was folded in YAML keeps its backslashes, which leave blank words.
  const [verb = '', ...operands] = options.operands.map((word) => word.trim()).filter(Boolean)
  return VERBS.get(verb)?.({
    cluster,
    run,
    options,
    operands,
    namespace: options.value('-n', '--namespace') ?? 'default',
  })
}
