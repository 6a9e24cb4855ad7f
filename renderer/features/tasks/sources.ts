import type { AnswerSource } from '../../../simulator/engine/world'
import type { Tone } from '../../components/status'

/** Where the answer to a task came from. */
export const SOURCES: Record<AnswerSource, { tone: Tone; meaning: string }> = {
  computed: { tone: 'pass', meaning: 'The result follows from the inventory, the stated facts or this run' },
  recorded: { tone: 'info', meaning: 'The result is from a recording of this host, or of one like it' },
  modelled: { tone: 'neutral', meaning: 'The result is that of a fresh, healthy host' },
  unknown: { tone: 'unknown', meaning: 'Nothing tells what the host would answer' },
}
