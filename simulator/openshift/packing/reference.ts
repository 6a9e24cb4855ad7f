/** The parts of `registry/repository:tag@digest`. */
export interface ImageName {
  /** Absent where the runtime searches its registries for the image. */
  readonly registry?: string
  readonly repository: string
  readonly tag?: string
  readonly digest?: string
}

const REGISTRY = /^(localhost(?::\d+)?|[a-z0-9][a-z0-9-]*(?:(?:\.[a-z0-9-]+)+(?::\d+)?|:\d+))\//i
const PART = '[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*'
const NAME = new RegExp(`^(${PART}(?:/${PART})*)(?::(\\w[\\w.-]{0,127}))?(?:@(sha256:[0-9a-f]{64}))?$`)

/** By Docker's grammar. Undefined for a reference that a runtime would refuse. */
export function parseImage(reference: string): ImageName | undefined {
  const [prefix = '', registry] = REGISTRY.exec(reference) ?? []
  const [, repository, tag, digest] = NAME.exec(reference.slice(prefix.length)) ?? []
  return repository === undefined ? undefined : { registry, repository, tag, digest }
}

/** With the tag that a runtime would add. */
export function formatImage({ registry, repository, tag, digest }: ImageName): string {
  return `${registry ? `${registry}/` : ''}${repository}${digest ? `@${digest}` : `:${tag ?? 'latest'}`}`
}

const PUBLIC_REGISTRY =
  /(^|\.)(docker\.io|quay\.io|redhat\.io|redhat\.com|gcr\.io|ghcr\.io|k8s\.io|centos\.org|fedoraproject\.org)(:443)?$/i

export const isPublicRegistry = (registry: string): boolean => PUBLIC_REGISTRY.test(registry)
