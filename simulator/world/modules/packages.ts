import { ModuleFailure } from '../arguments'
import { FRESH_PACKAGES, PACKAGE_FILES } from '../fresh-host'
import { packageName } from '../mirror'
import type { Module, ModuleResult } from '../model'
import { pullImage } from '../shell/containers'
import { contact } from '../shell/network'
import { evidence } from '../site'
import type { HostTask } from '../task'

const STATES = ['absent', 'installed', 'latest', 'present', 'removed'] as const

export const isInstalled = ({ machine }: HostTask, name: string): boolean =>
  machine.packages.get(name) ?? FRESH_PACKAGES.has(name)

/** Whether the host has a package or can get it. Without the site's list, it can get any. */
export function isOffered(task: HostTask, request: string, use: 'install' | 'query'): boolean {
  task.needs('package', request, use)
  const { packages } = task.world.options.site
  if (!packages) task.assumption = 'The repositories offer every package.'
  if (!packages?.lacks(request) || isInstalled(task, request)) return true
  task.restOn([evidence('packages', request)])
  task.computed()
  return false
}

function install(task: HostTask): ModuleResult {
  const { args, machine, call } = task
  const removes = /^(absent|removed)$/.test(args.choice('state', STATES) ?? '')
  const listed = args.text('list')
  if (listed !== undefined) {
    task.guess()
    return { changed: false, results: [] }
  }
  const requests = args
    .texts('name', 'pkg', 'package')
    .flatMap((text) => text.split(','))
    .map((text) => text.trim())
    .filter(Boolean)
  const wanted = removes ? [] : requests
  for (const url of wanted.filter((request) => request.includes('://'))) contact(task, url)
  const [lacking] = wanted.filter((request) => !request.includes('://') && !isOffered(task, request, 'install'))
  if (lacking !== undefined) {
    throw new ModuleFailure(`No package matching '${lacking}' found available, installed or updated`, { rc: 126 })
  }
  const changes = requests.map(packageName).filter((name) => isInstalled(task, name) === removes)
  for (const name of call.checkMode ? [] : changes) {
    machine.packages.set(name, !removes)
    if (!removes) layDownFiles(task, name)
  }
  const results = changes.map((name) => `${removes ? 'Removed' : 'Installed'}: ${name}`)
  return { changed: changes.length > 0, rc: 0, msg: '', results }
}

function layDownFiles(task: HostTask, name: string): void {
  for (const path of PACKAGE_FILES.get(name) ?? [])
    if (!task.disk.exists(path)) task.write(path, '', { fidelity: 'partial' })
  task.world.options.model?.installed(task, name)
}

function repository(task: HostTask): ModuleResult {
  const name = task.args.required('name')
  for (const url of task.args.texts('baseurl')) task.needs('repository', url, 'configure')
  return { changed: true, repo: name }
}

function packageFacts(task: HostTask): ModuleResult {
  const names = [...new Set([...FRESH_PACKAGES, ...task.machine.packages.keys()])].filter((name) =>
    isInstalled(task, name),
  )
  task.guess()
  const packages = Object.fromEntries(names.map((name) => [name, [{ name, source: 'rpm' }]]))
  return { changed: false, ansible_facts: { packages } }
}

function image(task: HostTask): ModuleResult {
  const [name, tag] = [task.args.required('name'), task.args.text('tag')]
  const reference = tag && !/[:@][^/]*$/.test(name) ? `${name}:${tag}` : name
  const pulls = task.args.text('state') !== 'absent' && task.args.raw('path', 'build', 'load_path') === undefined
  const changed = !task.machine.images.has(reference)
  if (pulls && !pullImage(task, reference)) throw new ModuleFailure(`Error pulling image ${reference}: not found`)
  return { changed, image: { RepoTags: [reference] } }
}

function imageFacts(task: HostTask): ModuleResult {
  const held = task.args.texts('name').filter((name) => task.machine.images.has(name))
  return { changed: false, images: held.map((name) => ({ RepoTags: [name] })) }
}

export const PACKAGE_MODULES: Readonly<Record<string, Module>> = {
  package: install,
  yum: install,
  dnf: install,
  yum_repository: repository,
  package_facts: packageFacts,
  docker_image: image,
  docker_image_facts: imageFacts,
  docker_image_info: imageFacts,
}
