const PATH_START = /(?<![\w./-])\//g

/** Folders that have another path now than in a recording: the tree's, the inventory's, and temporary ones. */
export class MovedPaths {
  private readonly moves = new Map<string, string>()
  private readonly lengths: number[] = []

  add(recorded: string | undefined, current: string | undefined): void {
    if (!recorded?.startsWith('/') || current === undefined) return
    this.moves.set(recorded, current)
    if (!this.lengths.includes(recorded.length)) this.lengths.push(recorded.length)
    this.lengths.sort((a, b) => b - a)
  }

  /** Of folders inside each other, the innermost decides. */
  rewrite(text: string): string {
    let [rewritten, done] = ['', 0]
    for (const { index } of text.includes('/') ? text.matchAll(PATH_START) : []) {
      for (const length of index < done ? [] : this.lengths) {
        const current = /[\w.-]/.test(text.charAt(index + length))
          ? undefined
          : this.moves.get(text.slice(index, index + length))
        if (current === undefined) continue
        rewritten += text.slice(done, index) + current
        done = index + length
        break
      }
    }
    return rewritten + text.slice(done)
  }
}
