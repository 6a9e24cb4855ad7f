import { createHash } from 'node:crypto'

const SIZE = 624

/** Python 3's `random.Random(seed)`, bit for bit, since playbooks use a seed to get the same choice on every run. */
export class Twister {
  private readonly state = new Uint32Array(SIZE)
  private position = 0

  constructor(seed: string | bigint) {
    let number = typeof seed === 'bigint' ? (seed < 0n ? -seed : seed) : textSeed(seed)
    const key: number[] = []
    do key.push(Number(BigInt.asUintN(32, number)))
    while ((number >>= 32n) > 0n)

    const { state } = this
    const spread = (index: number, factor: number): number =>
      Math.imul(this.at(index) ^ (this.at(index) >>> 30), factor)
    state[0] = 19650218
    for (let index = 1; index < SIZE; index++) state[index] = spread(index - 1, 1812433253) + index
    let index = 1
    const stir = (factor: number, added: number): void => {
      state[index] = (this.at(index) ^ spread(index - 1, factor)) + added
      if (++index === SIZE) [state[0], index] = [this.at(SIZE - 1), 1]
    }
    for (let round = 0; round < Math.max(SIZE, key.length); round++)
      stir(1664525, (key[round % key.length] ?? 0) + (round % key.length))
    for (let round = 1; round < SIZE; round++) stir(1566083941, -index)
    state[0] = 0x80000000
  }

  /** In [0, limit). */
  below(limit: number): number {
    const width = limit.toString(2).length
    for (;;) {
      const low = this.next() >>> Math.max(0, 32 - width)
      const drawn = width > 32 ? low + (this.next() >>> Math.max(0, 64 - width)) * 2 ** 32 : low
      if (drawn < limit) return drawn
    }
  }

  private next(): number {
    const index = this.position++ % SIZE
    const joined = (this.at(index) & 0x80000000) | (this.at(index + 1) & 0x7fffffff)
    let word = (this.state[index] = this.at(index + 397) ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0))
    word ^= word >>> 11
    word ^= (word << 7) & 0x9d2c5680
    word ^= (word << 15) & 0xefc60000
    return (word ^ (word >>> 18)) >>> 0
  }

  private at(index: number): number {
    return this.state[index % SIZE] ?? 0
  }
}

const textSeed = (text: string): bigint =>
  BigInt(`0x${Buffer.from(text).toString('hex')}${createHash('sha512').update(text).digest('hex')}`)
