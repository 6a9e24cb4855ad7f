import js from '@eslint/js'
import svelte from 'eslint-plugin-svelte'
import { defineConfig } from 'eslint/config'
import globals from 'globals'
import ts from 'typescript-eslint'

/** The simulator's folders, lowest first. A folder imports from its own row and from the rows before it. */
const LAYERS = [
  ['base'],
  ['values'],
  ['yaml'],
  ['jinja'],
  ['playbook', 'inventory'],
  ['engine'],
  ['world', 'recording', 'python'],
  ['explain', 'openshift'],
  ['predict', 'queries', 'training'],
]

const ELECTRON = { regex: '^electron(/|$)', message: 'Only electron/shell imports Electron.' }
const RENDERER = { regex: '(^|/)renderer/', message: 'Nothing imports the renderer.' }
const PURE = [
  ELECTRON,
  RENDERER,
  { regex: '^(\\.\\./)+electron/', message: 'The simulator knows nothing of the app.' },
  {
    regex: '^(node:)?(fs|child_process|net|http|https|dgram|dns|os|worker_threads)(/|$)',
    message: 'The simulator runs nothing and reaches nothing. Files come through base/files.',
  },
]

const restrict = (files, patterns) => ({
  files,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
})

const layers = LAYERS.slice(0, -1).map((row, index) =>
  restrict(
    row.map((folder) => `simulator/${folder}/**`),
    [
      ...PURE,
      {
        regex: `^(\\.\\./)+(${LAYERS.slice(index + 1)
          .flat()
          .join('|')})/`,
        message: 'Imports point down the layers of docs/architecture.md.',
      },
    ],
  ),
)

export default defineConfig(
  { ignores: ['dist', 'out', 'release', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['renderer/**', 'tests/e2e/**'], languageOptions: { globals: globals.browser } },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  {
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['{simulator,electron,renderer}/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  restrict(['simulator/**'], PURE),
  layers,
  restrict(['electron/{service,cli,sandbox}/**'], [ELECTRON, RENDERER]),
  restrict(
    ['renderer/**'],
    [
      ELECTRON,
      { regex: '^node:', message: 'The renderer runs in a browser.' },
      {
        regex: '^(\\.\\./)+(electron|simulator)/',
        allowTypeImports: true,
        message: 'The renderer reaches the service only through the typed API.',
      },
    ],
  ),
)
