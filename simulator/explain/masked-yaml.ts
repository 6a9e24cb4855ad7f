import type { Masker } from '../base/secrets'
import { maskJson, type Json } from '../recording'
import { fromJs, toJs, type Value } from '../values'
import { dumpYaml } from '../yaml'

/** A value for a person to read, without its secrets. */
export const maskedYaml = (value: Value, masker: Masker): string =>
  dumpYaml(fromJs(maskJson(masker, toJs(value) as Json)), {
    flowStyle: false,
    sortKeys: false,
    width: Infinity,
    allowUnicode: true,
  }).trimEnd()
