import { dumpJson, isDict, type Dict, type Value } from '../../values'
import { asDict } from '../model'
import { evidence } from '../site'
import { stated } from '../stated'
import type { HostTask } from '../task'
import { Options } from './options'
import { failure, lines, type Invocation, type Output, type Program } from './program'

/** Whether the site can get an image. Without the site's list, it can get any. */
export function pullImage(task: HostTask, image: string, use: 'pull' | 'inspect' = 'pull'): boolean {
  task.needs('image', image, use)
  const { images } = task.world.options.site
  if (images) task.computed()
  else task.assumption = 'Every image can be pulled.'
  if (images && !images.has(image)) {
    task.restOn([evidence('images', image)])
    return false
  }
  if (use === 'pull') task.machine.images.add(image)
  return true
}

const DOCKER_INFO = {
  Driver: 'overlay2',
  DriverStatus: [
    ['Backing Filesystem', 'xfs'],
    ['Supports d_type', 'true'],
  ],
  DockerRootDir: '/var/lib/docker',
  KernelVersion: '3.10.0-957.el7.x86_64',
  OperatingSystem: 'Red Hat Enterprise Linux',
  ServerVersion: '1.13.1',
}

/** A thin pool on a real device, or overlay on XFS. */
const hasSoundStorage = (info: Value): boolean =>
  /"Driver": "(overlay2?|devicemapper)"/.test(dumpJson(info)) &&
  !/Data loop file|"Backing Filesystem", "(?!xfs)/.test(dumpJson(info))

/** What `docker info` says: that of a healthy Docker, under whatever is stated. */
export function dockerInfo(task: HostTask, isSetUpAfresh = false): Dict {
  const own = isSetUpAfresh ? undefined : stated(task, 'docker_info', undefined, hasSoundStorage)
  return new Map([...asDict(DOCKER_INFO), ...(isDict(own) ? own : [])])
}

function runtime({ task, words }: Invocation): Output | undefined {
  const options = new Options(words, /^(--storage|--format|-f|--creds|--name|--entrypoint|--user|-[evup])$/)
  const [verb, operand = ''] = options.operands
  if (verb === 'info' && options.value('--format', '-f') === '{{json .}}') return lines([dumpJson(dockerInfo(task))])
  if (verb !== 'pull' && verb !== 'run') return undefined
  const image = operand.replace(/^docker:(\/\/)?/, '')
  if (!pullImage(task, image)) return failure(`Error: image ${image} not found`)
  return verb === 'pull' ? lines([`Status: Downloaded newer image for ${image}`]) : undefined
}

function skopeo({ task, words }: Invocation): Output | undefined {
  const image = words.find((word) => word.startsWith('docker://'))?.slice('docker://'.length)
  if (image === undefined || !words.includes('inspect')) return undefined
  if (!pullImage(task, image, 'inspect')) return failure(`Error reading manifest of ${image}: manifest unknown`)
  return lines([JSON.stringify({ Name: image.replace(/[:@][^/]*$/, '') })])
}

export const CONTAINER_PROGRAMS: Readonly<Record<string, Program>> = {
  docker: runtime,
  podman: runtime,
  crictl: runtime,
  atomic: runtime,
  skopeo,
}
