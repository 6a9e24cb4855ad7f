import {
  BOOLEAN,
  CIDR,
  DNS_NAME,
  DURATION,
  integer,
  IP,
  LABELS,
  LISTEN_ADDRESS,
  MAPPING,
  NUMBER,
  oneOf,
  QUANTITY,
  QUANTITY_PATTERN,
  SERVING_FIELDS,
  STRING_LIST,
  text,
  type Fields,
} from './checks'

const listOf = (item: string): RegExp => new RegExp(`^${item}(, ?${item})*$`)

const COUNTS = 'max-pods|pods-per-core|max-open-files|maximum-dead-containers|maximum-dead-containers-per-container'
const PERIODS =
  'minimum-container-ttl-duration|minimum-image-ttl-duration|image-pull-progress-deadline|runtime-request-timeout|node-status-update-frequency|eviction-pressure-transition-period'
const SWITCHES =
  'serialize-image-pulls|fail-swap-on|rotate-certificates|enable-controller-attach-detach|cgroups-per-qos'
const PERCENTS = 'image-gc-high-threshold|image-gc-low-threshold'
const RESERVATIONS = 'kube-reserved|system-reserved'
const EVICTIONS = 'eviction-hard|eviction-soft'
const SIGNAL = '(memory|allocatableMemory|pid|nodefs|imagefs)\\.(available|inodesFree)'

/** What the node insists on when it loads node-config.yaml, and the kubelet of the arguments that it is given. */
export const NODE_FIELDS: Fields = {
  ...SERVING_FIELDS,
  'kubeletArguments|proxyArguments': MAPPING,
  'kubeletArguments|proxyArguments.*': STRING_LIST,
  'kubeletArguments.node-labels.*': LABELS,
  'kubeletArguments.node-ip.*': IP,
  [`kubeletArguments.${COUNTS}.*`]: text('a whole number', /^-?\d+$/),
  [`kubeletArguments.${PERCENTS}.*`]: text('a number from 0 to 100, without "%"', /^(100|\d\d?)$/),
  [`kubeletArguments.${PERIODS}.*`]: DURATION,
  [`kubeletArguments.${SWITCHES}.*`]: text('true or false', /^(true|false|[tf01])$/i),
  [`kubeletArguments.${RESERVATIONS}.*`]: text(
    'resources such as cpu=500m,memory=1Gi',
    listOf(`(cpu|memory|ephemeral-storage|storage)=${QUANTITY_PATTERN}`),
  ),
  [`kubeletArguments.${EVICTIONS}.*`]: text(
    'thresholds such as memory.available<500Mi',
    listOf(`${SIGNAL}<${QUANTITY_PATTERN}%?`),
  ),
  'kubeletArguments.feature-gates.*': text('gates such as Name=true', listOf('\\w+=([Tt]rue|[Ff]alse)')),
  'proxyArguments.proxy-mode.*': oneOf('iptables', 'userspace', 'ipvs', 'disabled'),
  'proxyArguments.cluster-cidr.*': CIDR,
  'dnsIP|nodeIP': IP,
  dnsBindAddress: LISTEN_ADDRESS,
  'dnsDomain|nodeName': DNS_NAME,
  iptablesSyncPeriod: DURATION,
  'enableUnidling|allowDisabledDocker': BOOLEAN,
  'networkConfig.mtu': integer(68, 65535),
  'masterClientConnectionOverrides.burst': integer(),
  'masterClientConnectionOverrides.qps': NUMBER,
  'volumeConfig.localQuota.perFSGroup': QUANTITY,
}

export const NODE_FILES = ['kubeletArguments.cloud-config.*']

/** The arguments that are commonly set. The kubelet has many more, so only a near miss of one of these is reported. */
export const KUBELET_ARGUMENTS = [COUNTS, PERIODS, SWITCHES, PERCENTS, RESERVATIONS, EVICTIONS]
  .concat('node-labels|node-ip|feature-gates|cloud-provider|cloud-config|eviction-soft-grace-period')
  .flatMap((names) => names.split('|'))

export const NODE_KEYS = `allowDisabledDocker apiVersion authConfig dnsBindAddress dnsDomain dnsIP dnsNameservers
  dnsRecursiveResolvConf dockerConfig enableUnidling imageConfig iptablesSyncPeriod kind kubeletArguments
  masterClientConnectionOverrides masterKubeConfig networkConfig networkPluginName nodeIP nodeName podManifestConfig
  proxyArguments servingInfo volumeConfig volumeDirectory`.split(/\s+/)
