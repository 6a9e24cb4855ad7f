import { AnsibleError, UndefinedError, Unsupported } from '../../base/errors'
import { order, truth } from '../../values/compare'
import { valueError } from '../../values/exceptions'
import { narrow } from '../../values/numbers'
import type { Value } from '../../values/value'
import type { Comparison } from '../ast'
import { compare } from '../operators'
import { filterError, own, takes, toText } from '../signature'

const OPERATORS: Readonly<Record<string, Comparison>> = Object.fromEntries(
  ['== = eq', '!= <> ne', '< lt', '<= le', '> gt', '>= ge'].flatMap((group) => {
    const names = group.split(' ')
    return names.map((name) => [name, names[0] as Comparison])
  }),
)

/** The parts of distutils' LooseVersion. Python 3 cannot order a number against a word, and the test then fails. */
function looseParts(text: string): Value[] {
  if (text === '') throw valueError("'LooseVersion' object has no attribute 'version'")
  return text
    .split(/(\d+|[a-z]+|\.)/)
    .filter((part) => part !== '' && part !== '.')
    .map((part) => (/^\d+$/.test(part) ? narrow(BigInt(part)) : part))
}

/** Those of StrictVersion, where a release comes after its alphas and betas. */
function strictParts(text: string): Value[] {
  const match = /^(\d+)\.(\d+)(?:\.(\d+))?(?:([ab])(\d+))?$/.exec(text)
  if (!match) throw valueError(`invalid version number '${text}'`)
  const [, major, minor, patch = 0, stage = 'release', number = 0] = match
  return [Number(major), Number(minor), Number(patch), stage, Number(number)]
}

export const versionTest = takes(
  'version operator? strict? version_type?',
  (value, [other, name = 'eq', strict = false, type = null], context) => {
    const operator = own(OPERATORS, toText(name, context))
    if (!operator) throw filterError('Invalid operator type')
    if (type !== null && type !== 'loose' && type !== 'strict')
      throw new Unsupported(`versions of the type '${toText(type, context)}'`)
    if (context.dialect.since(2, 11) && !(truth(value) && truth(other)))
      throw filterError(
        `${truth(value) ? 'Version parameter to compare against' : 'Input version value'} cannot be empty`,
      )
    const parts = truth(strict) || type === 'strict' ? strictParts : looseParts
    try {
      const [a, b] = [parts(toText(value, context)), parts(toText(other, context))]
      // Even a test for equality orders the two, and so can fail.
      return compare(operator, order(a, b, context.dialect.python2), 0, context)
    } catch (error) {
      // Until 2.11 Ansible rewords even the use of an undefined value here.
      if (!(error instanceof AnsibleError) || (error instanceof UndefinedError && context.dialect.since(2, 11)))
        throw error
      throw filterError(`Version comparison: ${error.message}`)
    }
  },
)
