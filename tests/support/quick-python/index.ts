import { mkdirSync } from 'node:fs'
import { resolve } from 'node:path'

const cache = resolve(import.meta.dirname, '../../../node_modules/.cache/bytecode')
mkdirSync(cache, { recursive: true })

/** For the environment of every real Ansible in the tests. sitecustomize.py says what it does. */
export const QUICK_PYTHON = {
  PYTHONPATH: import.meta.dirname,
  PYTHONDONTWRITEBYTECODE: '1',
  TEST_BYTECODE_CACHE: cache,
}
