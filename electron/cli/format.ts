import type { Verdict } from '../../simulator/explain/verdict'
import type { PredictRequest } from '../../simulator/predict/request'
import type { Simulator } from '../service/simulator'

/** What each file of `formats/` exports as `format`. The file's name is the value of `--format`. */
export type Format = (verdict: Verdict, request: PredictRequest, simulator: Simulator) => string | Promise<string>

export const FORMATS = new Map(
  Object.entries(import.meta.glob<Format>('./formats/*.ts', { import: 'format' })).map(([file, load]) => [
    file.slice('./formats/'.length, -'.ts'.length),
    load,
  ]),
)
