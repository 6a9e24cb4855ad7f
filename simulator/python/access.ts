import { Unsupported } from '../base/errors'
import type { Files } from '../base/files'
import { dirname, isInside, join } from '../base/paths'
import { remember } from '../base/remember'
import { decodeText } from '../base/text'
import { regexEscape } from '../values'

export interface AccessOptions {
  readonly files: Files
  readonly root: string
  /** As `-i` and `-e` give them. Python may read the inventory's folder, and the files that these name. */
  readonly inventories?: readonly string[]
  readonly extraVars?: readonly string[]
}

const TEMPLATE = /\{\{.*?\}\}/g
const WILD = '\0'

/**
 * What a word of an inventory would match as a path. A template or `~` in it stands for anything, and a relative path
 * matches by its end. A word that is all templates, or is no path, matches nothing.
 */
function pathPattern(word: string): RegExp | undefined {
  const path = word.replace(/^~\w*/, WILD).replace(/^(\.\.?\/)+/, '')
  if (!/[/.]/.test(word) || !/\w/.test(path)) return undefined
  const body = path
    .replace(/\/\.\.(?=\/)/g, '')
    .split(WILD)
    .map(regexEscape)
    .join('.*')
  return new RegExp(path.startsWith('/') || path.startsWith(WILD) ? `^${body}$` : `(^|/)${body}$`)
}

/** Which files the tree's Python has business with. Links are resolved first, so none leads anywhere else. */
export class Access {
  private readonly folders: string[]
  private readonly sourceFolders = new Set<string>()
  private readonly plugins = new Set<string>()
  private readonly realPaths = new Map<string, string>()
  private named?: RegExp[]

  constructor(private readonly options: AccessOptions) {
    const { files, root, inventories = [] } = options
    const inventoryFolders = inventories.map((path) => (files.kind(path) === 'directory' ? path : dirname(path)))
    this.folders = [root, ...inventoryFolders].map((folder) => this.real(folder))
  }

  /** A role may lie outside the tree. Python may import from beside a folder of plugins that Ansible would load. */
  allowSourcesBeside(plugin: string): void {
    if (this.plugins.has(plugin)) return
    this.plugins.add(plugin)
    this.sourceFolders.add(this.real(dirname(dirname(plugin)))).add(this.real(dirname(plugin)))
  }

  isSource(path: string): boolean {
    const real = this.real(path)
    if (isInside(this.folders[0]!, real)) return true
    const isPython = real.endsWith('.py') || this.options.files.kind(real) === 'directory'
    return isPython && [...this.sourceFolders].some((folder) => isInside(folder, real))
  }

  /** Throws Unsupported for a file that Python may not see. */
  check(path: string): void {
    const real = this.real(path)
    if (this.folders.some((folder) => isInside(folder, real)) || this.isSource(path) || this.isNamed(path)) return
    throw new Unsupported(`a plugin that looks at ${path}, which is outside the tree and not named by the inventory`)
  }

  private isNamed(path: string): boolean {
    // A link in the tree is the tree's choice, whatever the inventory calls it.
    if (isInside(this.options.root, path)) return false
    this.named ??= [...new Set(this.inventoryTexts().flatMap(words))].flatMap((word) => pathPattern(word) ?? [])
    return this.named.some((pattern) => pattern.test(path))
  }

  private inventoryTexts(): string[] {
    const { files, inventories = [], extraVars = [] } = this.options
    const texts = (path: string, depth: number): string[] => {
      const bytes = files.read(path)
      if (bytes) return [decodeText(bytes)]
      return depth > 0 ? files.list(path).flatMap((name) => texts(join(path, name), depth - 1)) : []
    }
    const varsFolders = this.folders.flatMap((folder) => [join(folder, 'group_vars'), join(folder, 'host_vars')])
    const varsFiles = extraVars.filter((text) => text.startsWith('@')).map((text) => text.slice(1))
    return [...extraVars, ...[...inventories, ...varsFolders, ...varsFiles].flatMap((path) => texts(path, 3))]
  }

  private real(path: string): string {
    return remember(this.realPaths, path, () => this.options.files.realPath(path))
  }
}

/** Whole quoted texts count as well as their words, since a path may have spaces. */
function words(text: string): string[] {
  const plain = text.replace(TEMPLATE, WILD)
  return [...plain.split(/[\s"'=,[\]{}]+/), ...plain.split(/["'\r\n=]|: /).map((piece) => piece.trim())]
}
