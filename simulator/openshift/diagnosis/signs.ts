/** A line that says something definite about an OpenShift 3 host. */
export interface Sign {
  /** The whole match is what is shown. Lines with the same groups count as one. */
  readonly pattern: RegExp
  readonly meaning: (...groups: string[]) => string
}

/** Causes come before their effects: a daemon's last words, then its restarts, then those who cannot reach it. */
export const SIGNS: readonly Sign[] = [
  {
    pattern: /Invalid MasterConfig.*|could not load config file.*|invalid (?:master|node)-config\.yaml.*/i,
    meaning: () => 'The daemon refuses its configuration file.',
  },
  {
    pattern: /unable to retrieve auth token.*|unauthorized: (?:authentication required|Please login).*/i,
    meaning: () => 'The registry rejects the login: check oreg_auth_user and oreg_auth_password.',
  },
  {
    pattern: /x509: certificate is valid for .{1,300}?, not ([\w.-]*\w)/,
    meaning: (name) => `The certificate was made before ${name} was one of the cluster's names.`,
  },
  {
    pattern: /x509: certificate signed by unknown authority/,
    meaning: () => "A certificate is not trusted: a mirror's own CA, or files left from an earlier install.",
  },
  {
    pattern: /x509: certificate has expired or is not yet valid/,
    meaning: () => "A certificate is out of date, or the hosts' clocks disagree.",
  },
  {
    pattern: /listen tcp \S*:(\d+): bind: address already in use/,
    meaning: (port) => `Something else already listens on port ${port}.`,
  },
  { pattern: /no space left on device/i, meaning: () => 'A disk is full.' },
  {
    pattern: /lookup ([\w.-]+)(?: on \S+)?: no such host/,
    meaning: (name) => `${name} does not resolve on the host.`,
  },
  {
    pattern: /(?:Failed to pull|Back-off pulling) image \\?"([^"\\]+)\\?"/i,
    meaning: (image) => `The host cannot pull ${image}.`,
  },
  {
    pattern: /required container images are not available/,
    meaning: () => 'The registry lacks these images, cannot be reached, or rejects the login.',
  },
  {
    pattern: /No package matching '([^']+)' found|No package (\S+) available/,
    meaning: (...names) => `No enabled repository has ${names.join('')}.`,
  },
  {
    pattern: /https:\/\/(?!localhost|127\.|\[::1)([\w.-]+):\d+\S* dial tcp (\[::1\]|127\.\d+\.\d+\.\d+):\d+/,
    meaning: (name, address) =>
      `${name} resolves to the loopback address ${address} on the host. Look at /etc/hosts there: etcd and the API server need the name to give the host's real address.`,
  },
  {
    pattern: /failed to \\?"StartContainer\\?" for \\?"([\w-]+)\\?" with CrashLoopBackOff/,
    meaning: (name) => `The ${name} container starts and then dies, again and again. Its own log says why.`,
  },
  {
    pattern: /0\/\d+ nodes are available.*|didn't match node selector.*/,
    meaning: () => 'No node fits the pod: compare its selector with the labels of the nodes.',
  },
  {
    pattern: /dial tcp (\S+:\d+): (?:connect: |getsockopt: )?(?:no route to host|i\/o timeout)/,
    meaning: (address) => `Nothing gets through to ${address}: a firewall, a proxy or a wrong address.`,
  },
  {
    pattern:
      /dial tcp \S+:(\d+): (?:connect: |getsockopt: )?connection refused|The connection to the server \S+:(\d+) was refused/,
    meaning: (...ports) => `Nothing listens on port ${ports.join('')}.`,
  },
  {
    pattern: /net\/http: TLS handshake timeout/,
    meaning: () => 'The API server is too slow to answer, which usually means too little memory or CPU.',
  },
]

/** Every node prints these until the control plane and the SDN are up, in a healthy install too. */
export const NOISE =
  /cni config uninitialized|Unable to update cni config|failed to get node info|Unable to write event|Image garbage collection failed/
