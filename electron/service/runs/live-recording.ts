import { closeSync, openSync, readSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { StringDecoder } from 'node:string_decoder'
import { RecordingReader, type Recording } from '../../../simulator/recording'
import { FILES } from './attempt'

const CHUNK_BYTES = 256 * 1024

/** An attempt's recording, which may still be growing. Each byte is read once. */
export class LiveRecording {
  private readonly path: string
  private readonly reader: RecordingReader
  private readonly decoder = new StringDecoder()
  private offset = 0
  private halfLine = ''
  private changed = Date.now()

  constructor(folder: string) {
    this.path = join(folder, FILES.recording)
    this.reader = new RecordingReader(this.path)
  }

  /** By this machine's clock, since the control host's may differ. */
  get quietSeconds(): number {
    return Math.max(0, Date.now() - this.changed) / 1000
  }

  /** The first run in it: a playbook that starts ansible-playbook itself adds more. */
  read(): Recording | undefined {
    const found = statSync(this.path, { throwIfNoEntry: false })
    if (found && found.size > this.offset) {
      this.changed = found.mtimeMs
      this.readOn()
    }
    return this.reader.recordings[0]
  }

  private readOn(): void {
    const [descriptor, chunk] = [openSync(this.path, 'r'), Buffer.alloc(CHUNK_BYTES)]
    try {
      for (let length; (length = readSync(descriptor, chunk, 0, CHUNK_BYTES, this.offset)) > 0; this.offset += length) {
        const lines = (this.halfLine + this.decoder.write(chunk.subarray(0, length))).split('\n')
        this.halfLine = lines.pop()!
        for (const line of lines) this.reader.addLine(line)
      }
    } finally {
      closeSync(descriptor)
    }
  }
}
