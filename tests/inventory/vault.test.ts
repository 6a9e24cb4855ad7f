import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { Unknown, type Dict } from '../../simulator/values'
import { Loader, type VaultText } from '../../simulator/yaml'
import { simulateTree } from '../support/simulate'
import { memoryFiles, read, refusal } from './support'

// Both were made by ansible-vault 2.9.13: the whole file in format 1.1, and the inline value in 1.2.
const [WHOLE, INLINE] = ['whole', 'inline'].map((name) =>
  readFileSync(`${import.meta.dirname}/../cases/vault/${name}.yml`, 'utf8'),
)
const PASSWORD = 'open sesame'

const withVars = (text: string, ...passwords: string[]) =>
  read({ hosts: 'h', 'group_vars/all.yml': text }, '/hosts', passwords)
const tokenOf = (loader: Loader) => ((loader.load('/group_vars/all.yml') as Dict).get('token') as VaultText).reveal()

test.each(['\n', '\r\n'])('an encrypted file with the line end %j opens with the password that fits', (lineEnd) => {
  const { ofGroup, loader } = withVars(WHOLE.replaceAll('\n', lineEnd), 'wrong', PASSWORD)
  expect(ofGroup('all').token).toBe('from-a-file')
  expect(loader.locked).toEqual([])
  expect([...loader.vault.revealed]).toEqual(['from-a-file'])
})

test('without one it is listed as locked, and sets nothing', () => {
  const { ofGroup, loader } = withVars(WHOLE, 'wrong')
  expect([ofGroup('all'), loader.locked]).toEqual([{}, ['/group_vars/all.yml']])
})

test('an inline value is its text with the password, and unknown without', () => {
  expect(tokenOf(withVars(INLINE, PASSWORD).loader)).toBe('héllo, inline')
  expect(tokenOf(withVars(INLINE).loader)).toBeInstanceOf(Unknown)
})

test('nothing that a password opened is kept for the next prediction', () => {
  const parsed = new Map()
  const loader = new Loader(memoryFiles({ a: WHOLE, b: INLINE }), { parsed, vaultPasswords: [PASSWORD] })
  loader.load('/a')
  loader.load('/b')
  expect(parsed.size).toBe(0)
})

test('a misreading in an encrypted file has no fix, which would corrupt it', () => {
  expect(withVars(WHOLE, PASSWORD).misreadings).toMatchObject([{ id: 'number-loses-digits', fix: undefined }])
})

test('a damaged file and a locked inventory are refused', () => {
  expect(refusal(() => withVars(WHOLE.slice(0, 90), PASSWORD)).message).toMatch(/damaged/)
  expect(refusal(() => read({ hosts: WHOLE })).message).toMatch(/no given vault password/)
})

test.each([WHOLE, INLINE])(
  'a prediction goes on without the password, and never shows the secret with it (%#)',
  async (vars) => {
    const files = {
      'group_vars/all.yml': vars,
      'site.yml': `- hosts: all\n  gather_facts: false\n  tasks:\n    - fail: {msg: "is {{ token }}"}\n      when: token | length > 3\n`,
    }
    expect((await simulateTree(files)).verdict.outcome).toBe('pass')
    const { verdict } = await simulateTree(files, { vaultPasswords: [PASSWORD] })
    expect(verdict.outcome).toBe('fail')
    expect(JSON.stringify(verdict)).not.toMatch(/from-a-file|héllo|sesame/)
  },
)
