import { join } from '../../base/paths'
import { Options, textOf, type Content, type Invocation, type Output, type Program } from '../../world'

/** Certificates are stand-ins that hold the names they were made for, so the names survive every copy. */

const MARK = 'Phasecast stand-in for: '

const pem = (label: string, body: string): string =>
  `-----BEGIN ${label}-----\n${Buffer.from(body).toString('base64')}\n-----END ${label}-----\n`

const certificate = (names: readonly string[]): string => pem('CERTIFICATE', MARK + names.join(','))
const KEY = pem('STAND-IN KEY', 'none')

/** The names that a simulated certificate was made for. Undefined for any other content. */
export function certificateNames(content: Content): string[] | undefined {
  const text = textOf(content)
  const body = typeof text === 'string' ? /^-----BEGIN CERTIFICATE-----\n(\S+)\n/.exec(text)?.[1] : undefined
  const decoded = Buffer.from(body ?? '', 'base64').toString()
  return decoded.startsWith(MARK) ? decoded.slice(MARK.length).split(',').filter(Boolean) : undefined
}

export function kubeconfig(server: string, user: string): string {
  const cluster = server.replace(/^https?:\/\//, '').replaceAll('.', '-')
  const context = `default/${cluster}/${user}`
  return `apiVersion: v1
clusters:
- cluster:
    certificate-authority-data: ${Buffer.from(certificate([])).toString('base64')}
    server: ${JSON.stringify(server)}
  name: ${JSON.stringify(cluster)}
contexts:
- context:
    cluster: ${JSON.stringify(cluster)}
    namespace: default
    user: ${JSON.stringify(`${user}/${cluster}`)}
  name: ${JSON.stringify(context)}
current-context: ${JSON.stringify(context)}
kind: Config
users:
- name: ${JSON.stringify(`${user}/${cluster}`)}
  user: {}
`
}

type Writer = Pick<Invocation, 'task' | 'path'>

function write({ task, path }: Writer, word: string | undefined, content: string, overwrite = true): void {
  if (word && (overwrite || !task.disk.exists(path(word)))) task.write(path(word), content, { fidelity: 'modelled' })
}

export function writePair(
  run: Writer,
  cert?: string,
  key?: string,
  names: readonly string[] = [],
  overwrite = true,
): void {
  write(run, cert, certificate(names), overwrite)
  write(run, key, KEY, overwrite)
}

const hostnames = (options: Options): string[] => options.value('--hostnames')?.split(',') ?? []
const overwrites = (options: Options): boolean => options.value('--overwrite') !== 'false'

const CLIENTS_OF_MASTER = ['master.etcd-client', 'master.kubelet-client', 'master.proxy-client']

function createMasterCerts(run: Invocation, options: Options): void {
  const folder = options.value('--cert-dir') ?? 'openshift.local.config/master'
  const overwrite = options.has('--overwrite') && overwrites(options)
  const file = (name: string, content: string): void => write(run, join(folder, name), content, overwrite)
  const pair = (name: string, names: readonly string[]): void =>
    writePair(run, join(folder, `${name}.crt`), join(folder, `${name}.key`), names, overwrite)
  for (const name of ['ca', 'service-signer', 'frontproxy-ca', 'admin', 'openshift-master', ...CLIENTS_OF_MASTER])
    pair(name, [])
  for (const name of ['master.server', 'etcd.server']) pair(name, hostnames(options))
  for (const name of ['serviceaccounts.private.key', 'serviceaccounts.public.key']) file(name, KEY)
  for (const user of ['admin', 'openshift-master']) {
    file(`${user}.kubeconfig`, kubeconfig(options.value('--master') ?? '', `system:${user}`))
  }
  file('ca-bundle.crt', certificate([]))
  file('ca.serial.txt', '01\n')
}

function createClientConfig(run: Invocation, options: Options): void {
  const [folder = '.', user = ''] = [options.value('--client-dir'), options.value('--user')]
  const stem = join(folder, options.value('--basename') ?? user)
  writePair(run, `${stem}.crt`, `${stem}.key`, [user])
  write(run, `${stem}.kubeconfig`, kubeconfig(options.value('--master') ?? 'https://localhost:8443', user))
  write(run, join(folder, 'ca.crt'), certificate([]), false)
}

function createCert(run: Invocation, options: Options): void {
  writePair(run, options.value('--cert'), options.value('--key'), hostnames(options), overwrites(options))
  write(run, options.value('--serial'), '01\n', false)
}

/** The subcommands of `oc adm` that make certificates. */
export const CERTIFICATE_COMMANDS = new Map<string, (run: Invocation, options: Options) => void>([
  ['create-master-certs', createMasterCerts],
  ['create-api-client-config', createClientConfig],
  ['create-server-cert', createCert],
  ['create-signer-cert', createCert],
])

export const openssl: Program = (run): Output | undefined => {
  const options = new Options(run.words, /^-(out|keyout|in|subj)$/)
  const [out, input] = [options.value('-out'), options.value('-in')]
  if (options.operands[0] === 'verify') return {}
  if (options.operands[0] === 'rand') return { stdout: Buffer.from('modelled').toString('base64') }
  if (out === undefined) return undefined
  const request = input === undefined ? undefined : run.task.disk.file(run.path(input))
  const commonName = /CN=([^/]+)/.exec(options.value('-subj') ?? '')?.slice(1)
  writePair(run, out, options.value('-keyout'), commonName ?? (request && certificateNames(request.content)))
  return {}
}
