import type { Note, Step } from './run'

/** Sentences for the verdict, each kept once with the first step and all the hosts that it concerns. */
export class Notes {
  private readonly byText = new Map<string, { step?: Step; hosts: Set<string> }>()

  add(text: string, step?: Step, host?: string): void {
    let note = this.byText.get(text)
    if (!note) this.byText.set(text, (note = { step, hosts: new Set() }))
    if (host !== undefined) note.hosts.add(host)
  }

  get isEmpty(): boolean {
    return this.byText.size === 0
  }

  list(): Note[] {
    return [...this.byText].map(([text, { step, hosts }]) => ({ text, step, hosts: [...hosts] }))
  }
}
