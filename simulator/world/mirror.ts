import { globPattern } from './disk'
import { FRESH_PACKAGES } from './fresh-host'

/** The entries of a list: one a line, without comments. */
const entriesOf = (text: string): string[] =>
  text
    .split(/[\r\n]+/)
    .map((line) => line.replace(/(^|\s)#.*/, '').trim())
    .filter(Boolean)

/** A reference, a row of `docker images`, or a line of a script that pulls. */
const imageIn = (entry: string): string =>
  entry
    .replace(/^(\$ )?(sudo )?(docker|podman) pull /, '')
    .replace(/^(\S+)\s+(\S+).*/, (_, name: string, tag: string) => (/[:@][^/]*$/.test(name) ? name : `${name}:${tag}`))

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
    const images = entriesOf(text).map((entry) => normalImage(imageIn(entry)))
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

  /** Whether a fresh host could not get it. A list does not say what groups there are, or what provides a file. */
  lacks(request: string): boolean {
    return !/^[@/]|^\*$/.test(request) && !FRESH_PACKAGES.has(request) && !this.has(request)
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
