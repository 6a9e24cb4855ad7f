import { globPattern } from './disk'

/** The entries of a list: one a line, without comments. */
const entriesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.replace(/(^|\s)#.*/, '').trim())
    .filter(Boolean)

const namesRegistry = (image: string): boolean => /^([^/]*[.:][^/]*|localhost)\//.test(image)

/** Without its transport, and with the tag that a runtime would add. */
function normalImage(reference: string): string {
  const image = reference.replace(/^docker:(\/\/)?/, '').replace(/^docker\.io\/library\//, 'docker.io/')
  return /[:@][^/]*$/.test(image) ? image : `${image}:latest`
}

/** Every image that the site can pull. */
export class ImageList {
  readonly images: ReadonlySet<string>
  private readonly withoutRegistry: ReadonlySet<string>

  constructor(text: string) {
    const images = entriesOf(text).map(normalImage)
    this.images = new Set(images.map((image) => (namesRegistry(image) ? image : `docker.io/${image}`)))
    this.withoutRegistry = new Set([...this.images].map((image) => image.slice(image.indexOf('/') + 1)))
  }

  /** A reference that names no registry is searched for in each, as RHEL's Docker does. */
  has(reference: string): boolean {
    const image = normalImage(reference)
    return (namesRegistry(image) ? this.images : this.withoutRegistry).has(image)
  }
}

/** The name in what yum is asked for: `docker` of `docker-1.13*`. */
export const packageName = (request: string): string => request.replace(/(-\d+[.:*]|-\d+$|\s*[<>=]).*$|\*$/, '')

/** Every package that the site's repositories offer: bare names, `name-version-release.arch`, or RPM file names. */
export class PackageList {
  /** The versions of each name, with their releases. None where the list gives only the name. */
  private readonly versions = new Map<string, string[]>()

  constructor(text: string) {
    for (const entry of entriesOf(text)) {
      const label = entry.replace(/^.*\/|\s.*$/g, '').replace(/(\.(x86_64|noarch|i686|ppc64le|aarch64))?(\.rpm)?$/, '')
      const name = packageName(label)
      const version = label.slice(name.length + 1).replace(/^\d+:/, '')
      this.versions.set(name, [...(this.versions.get(name) ?? []), ...(version ? [version] : [])])
    }
  }

  has(request: string): boolean {
    const name = packageName(request)
    if (!this.versions.has(name)) return /[*?]/.test(request) && this.hasMatch(globPattern(request))
    return this.versions.get(name)?.length === 0 || this.matchingVersions(request).length > 0
  }

  matchingVersions(request: string): string[] {
    const name = packageName(request)
    const wanted = request[name.length] === '-' ? request.slice(name.length + 1) : '*'
    const patterns = [globPattern(wanted), globPattern(`${wanted}-*`)]
    return (this.versions.get(name) ?? []).filter((version) => patterns.some((pattern) => pattern.test(version)))
  }

  private hasMatch(pattern: RegExp): boolean {
    return [...this.versions.keys()].some((name) => pattern.test(name))
  }
}
