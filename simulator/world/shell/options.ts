/** A program's words, split into options and operands. */
export class Options {
  readonly operands: string[] = []
  private readonly given: [name: string, value: string][] = []

  /** @param takesValue matches the options that take the next word, unless they are written with `=` */
  constructor(words: readonly string[], takesValue?: RegExp) {
    for (let index = 0; index < words.length; index++) {
      const word = words[index] ?? ''
      const joined = word.indexOf('=')
      if (word === '--') {
        this.operands.push(...words.slice(index + 1))
        break
      }
      if (!/^-./.test(word)) this.operands.push(word)
      else if (joined > 0) this.given.push([word.slice(0, joined), word.slice(joined + 1)])
      else this.given.push([word, takesValue?.test(word) ? (words[++index] ?? '') : ''])
    }
  }

  values(...names: string[]): string[] {
    return this.given.flatMap(([name, value]) => (names.includes(name) ? [value] : []))
  }

  value(...names: string[]): string | undefined {
    return this.values(...names).at(-1)
  }

  /** A one-letter option is also found in a bundle such as `-rf`. */
  has(...names: string[]): boolean {
    const isIn = (word: string, name: string): boolean =>
      word === name || (name.length === 2 && /^-[a-zA-Z]+$/.test(word) && word.includes(name.slice(1)))
    return this.given.some(([word]) => names.some((name) => isIn(word, name)))
  }

  /** Whether each option given is one that the caller follows. */
  only(pattern: RegExp): boolean {
    return this.given.every(([word]) => pattern.test(word))
  }
}
