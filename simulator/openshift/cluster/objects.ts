import { rememberUpTo } from '../../base/remember'
import type { Read } from '../../engine/reads'
import type { Step } from '../../engine/run'
import { isDict, Unknown, type Dict, type Value } from '../../values'
import { documentsOf, LazyContent, textOf, YamlDocument, type Content, type HostTask } from '../../world'
import { listAt, normalKind, textAt } from './manifest'

/** Something that the run made in the cluster, as it was asked for. */
export interface ClusterObject {
  /** Lower case, singular and in full, such as `deploymentconfig`. */
  readonly kind: string
  readonly name: string
  /** Empty for a kind that has none. */
  readonly namespace: string
  readonly manifest: Dict
  readonly step: Step
  readonly host: string
  readonly reads: readonly Read[]
}

/** Manifests that are only worked out once something asks for what they may hold. */
export abstract class Manifests extends LazyContent {
  abstract mayHold(kind: string): boolean
  abstract objects(): readonly Value[] | Unknown

  protected make(): string | Unknown {
    const items = this.objects()
    return items instanceof Unknown
      ? items
      : new YamlDocument(
          new Map<Value, Value>([
            ['kind', 'List'],
            ['items', [...items]],
          ]),
        ).text
  }
}

const MAX_TEXTS = 500
const kindsInText = new Map<string, ReadonlySet<string>>()

const kindsIn = (text: string): Set<string> =>
  new Set(Array.from(text.matchAll(/\bkind["']?\s*:\s*["']?(\w+)/g), ([, name = '']) => normalKind(name)))

/** A cheap look at YAML or JSON that errs on the side of yes. */
export function mayHold(content: Content, kind: string): boolean {
  if (content instanceof Manifests) return content.mayHold(kind)
  const text = content instanceof YamlDocument ? undefined : textOf(content)
  return typeof text !== 'string' || rememberUpTo(MAX_TEXTS, kindsInText, text, kindsIn).has(kind)
}

function mayName(content: Content, name: string): boolean {
  const text = content instanceof Manifests || content instanceof YamlDocument ? undefined : textOf(content)
  return typeof text !== 'string' || text.includes(name)
}

/** The objects in a file, with lists opened. Undefined where they cannot be known. */
export function objectsIn(content: Content): Dict[] | undefined {
  const documents = content instanceof Manifests ? content.objects() : documentsOf(content)
  if (!Array.isArray(documents)) return undefined
  const open = (value: Value): Value[] =>
    textAt(value, 'kind')?.endsWith('List') ? listAt(value, 'items').flatMap(open) : [value]
  return (documents as Value[]).flatMap(open).filter(isDict)
}

const WITHOUT_NAMESPACE =
  /^(cluster.*|namespace|netnamespace|node|persistentvolume|storageclass|oauthclient|apiservice|customresourcedefinition|securitycontextconstraint|user|group)$/

const keyOf = (kind: string, namespace: string, name: string): string =>
  `${WITHOUT_NAMESPACE.test(kind) ? '' : namespace}/${name}`

/** One use of `oc apply` or the like. */
interface Application {
  readonly order: number
  readonly task: Pick<ClusterObject, 'step' | 'host' | 'reads'>
  readonly namespace: string
}

interface Pending extends Application {
  readonly contents: () => readonly Content[]
  /** The shared templates and image streams: hundreds of files that an install never looks at again. */
  readonly isLibrary: boolean
}

export class ObjectStore {
  /** By kind, then by namespace and name. A deleted object keeps its slot, so that an older manifest cannot return. */
  private readonly slots = new Map<string, Map<string, { readonly order: number; readonly object?: ClusterObject }>>()
  private pending: Pending[] = []
  private order = 0
  private readonly unreadable: Step[] = []

  put(task: HostTask, manifest: Dict, namespace: string): void {
    this.store(this.application(task, namespace), manifest)
  }

  apply(task: HostTask, namespace: string, contents: () => readonly Content[]): void {
    this.pending.push({ ...this.application(task, namespace), contents, isLibrary: namespace === 'openshift' })
  }

  /** Changes an object, which stays that of the task that made it. */
  revise(object: ClusterObject, manifest: Dict): void {
    const { step, host, reads, namespace } = object
    this.store({ order: ++this.order, namespace, task: { step, host, reads } }, manifest)
  }

  delete(kind: string, namespace: string, name: string): void {
    this.slotsOf(kind).set(keyOf(kind, namespace, name), { order: ++this.order })
  }

  get(kind: string, namespace: string, name: string): ClusterObject | undefined {
    this.settle(kind, false)
    const slot = (): { readonly object?: ClusterObject } | undefined =>
      this.slots.get(kind)?.get(keyOf(kind, namespace, name))
    // The library is read from its newest part, and only as far as it takes.
    for (const entry of namespace === 'openshift' ? [...this.pending].reverse() : []) {
      if (slot()) break
      if (entry.isLibrary && entry.contents().some((content) => mayName(content, name))) this.read([entry])
    }
    return slot()?.object
  }

  /** With no namespace, those of all but the library's. */
  list(kind: string, namespace?: string): ClusterObject[] {
    this.settle(kind, namespace === 'openshift')
    const isIn = (object: ClusterObject): boolean => !namespace || !object.namespace || object.namespace === namespace
    return [...this.slotsOf(kind).values()].flatMap(({ object }) => (object && isIn(object) ? [object] : []))
  }

  /** Every object, in the order made. The library in the `openshift` namespace is slow to read, so only on request. */
  all({ library = false } = {}): ClusterObject[] {
    this.settle(undefined, library)
    const slots = [...this.slots.values()].flatMap((ofKind) => [...ofKind.values()]).sort((a, b) => a.order - b.order)
    return slots.flatMap(({ object }) => (object && (library || object.namespace !== 'openshift') ? [object] : []))
  }

  /** The tasks whose manifests could not be read, among those looked at so far. */
  get unread(): readonly Step[] {
    return this.unreadable
  }

  private application(task: HostTask, namespace: string): Application {
    const { step, target, reads } = task.call
    return { order: ++this.order, namespace, task: { step, host: target, reads: [...reads, ...task.reads] } }
  }

  private settle(kind: string | undefined, withLibrary: boolean): void {
    const isDue = (entry: Pending): boolean =>
      (withLibrary || !entry.isLibrary) && (!kind || entry.contents().some((content) => mayHold(content, kind)))
    this.read(this.pending.filter(isDue))
  }

  private read(due: readonly Pending[]): void {
    if (due.length > 0) this.pending = this.pending.filter((entry) => !due.includes(entry))
    for (const entry of due) {
      for (const content of entry.contents()) {
        const manifests = objectsIn(content)
        if (!manifests) this.unreadable.push(entry.task.step)
        for (const manifest of manifests ?? []) this.store(entry, manifest)
      }
    }
  }

  private store({ order, task, namespace: fallback }: Application, manifest: Dict): void {
    const kind = normalKind(textAt(manifest, 'kind') ?? '')
    const name = textAt(manifest, 'metadata', 'name') ?? ''
    const namespace = WITHOUT_NAMESPACE.test(kind) ? '' : (textAt(manifest, 'metadata', 'namespace') ?? fallback)
    const [slots, key] = [this.slotsOf(kind), keyOf(kind, namespace, name)]
    if ((slots.get(key)?.order ?? 0) <= order)
      slots.set(key, { order, object: { kind, name, namespace, manifest, ...task } })
  }

  private slotsOf(kind: string): Map<string, { readonly order: number; readonly object?: ClusterObject }> {
    let slots = this.slots.get(kind)
    if (!slots) this.slots.set(kind, (slots = new Map()))
    return slots
  }
}
