/** A command that only reads, to see why a task is taking so long. */
export interface Probe {
  readonly id: string
  readonly title: string
  /** `master` is the first master; `host` is one that the task is waiting for. */
  readonly on: 'master' | 'host'
  readonly command: string
}

const OC = 'oc --config=/etc/origin/master/admin.kubeconfig --request-timeout=20s'

/** From 3.10 the control plane runs as static pods, and before that as services. */
const controlPlaneLog = (pod: string, unit: string): string =>
  `if [ -x /usr/local/bin/master-logs ]; then /usr/local/bin/master-logs ${pod} ${pod} 2>&1; else journalctl --no-pager -n 60 -u '${unit}'; fi | tail -n 60`

const PROBES = {
  api: { title: "The API server's log", on: 'master', command: controlPlaneLog('api', '*-master-api*') },
  etcd: { title: "etcd's log", on: 'master', command: controlPlaneLog('etcd', 'etcd*') },
  pods: { title: 'Pods', on: 'master', command: `${OC} get pods --all-namespaces -o wide` },
  events: {
    title: 'Events',
    on: 'master',
    command: `${OC} get events --all-namespaces --sort-by=.lastTimestamp | tail -n 40`,
  },
  nodes: { title: 'Nodes and their labels', on: 'master', command: `${OC} get nodes --show-labels` },
  requests: { title: 'Certificate requests', on: 'master', command: `${OC} get csr` },
  volumes: { title: 'Volumes and claims', on: 'master', command: `${OC} get pv,pvc --all-namespaces` },
  node: { title: "The node service's log", on: 'host', command: "journalctl --no-pager -n 60 -u '*-node.service'" },
  containers: { title: 'Containers and images', on: 'host', command: 'docker ps -a; docker images' },
  runtime: {
    title: "The container runtime's log",
    on: 'host',
    command: 'journalctl --no-pager -n 40 -u docker -u crio',
  },
  name: {
    title: "The host's name and addresses",
    on: 'host',
    command: 'hostname -f; getent ahosts "$(hostname -f)"; ip -o addr; cat /etc/hosts /etc/resolv.conf',
  },
  yum: { title: 'What yum is doing', on: 'host', command: "ps -ef | grep '[y]um'; tail -n 20 /var/log/yum.log" },
  load: { title: 'Processes, memory and disks', on: 'host', command: 'top -b -n 1 | head -n 20; df -h' },
} as const satisfies Record<string, Omit<Probe, 'id'>>

/** By the task's role and name. The first that fits applies. */
const WAITS: readonly (readonly [RegExp, readonly (keyof typeof PROBES)[]])[] = [
  [
    /: .*(control.plane|API server|API to)|^(?!.* : ).*(control.plane|API server)/i,
    ['api', 'etcd', 'node', 'containers', 'name', 'pods', 'events'],
  ],
  [/approve|\bcsr|node registration|\bsync\b|nodes? (to be|is) ready/i, ['requests', 'nodes', 'node', 'name']],
  [/\b(pre-?)?pull|image|oreg_url|health check/i, ['runtime', 'containers', 'load']],
  [/gluster|heketi|\bpvc?s?\b|volume/i, ['pods', 'events', 'volumes']],
  [/^(.* : )?(wait|verify|poll|check|ensure that)/i, ['pods', 'events', 'nodes']],
  [/\binstall|package|\brpm|yum/i, ['yum', 'load']],
  [/start|service/i, ['node', 'runtime', 'load']],
]

export const probeById = (id: string): Probe | undefined =>
  Object.hasOwn(PROBES, id) ? { id, ...PROBES[id as keyof typeof PROBES] } : undefined

/** @param task as Ansible prints it, with its role */
export function probesFor(task: string): Probe[] {
  const [, ids = ['load', 'node'] as const] = WAITS.find(([pattern]) => pattern.test(task)) ?? []
  return ids.map((id) => ({ id, ...PROBES[id] }))
}
