import { parseArgs } from 'node:util'
import { UsageError, type Command } from '../command'
import { PREDICTION_OPTIONS } from '../prediction'
import { VAULT_OPTIONS, VAULT_USAGE } from '../vault-passwords'

const { inventory, recording, facts, images, packages } = PREDICTION_OPTIONS

export const EXPORT_OPTIONS = {
  ...{ inventory, recording, facts, images, packages },
  'ansible-version': { type: 'string' },
  ...VAULT_OPTIONS,
  workspace: { type: 'string', short: 'w' },
  course: { type: 'string' },
  output: { type: 'string', short: 'o' },
  'keep-secrets': { type: 'boolean' },
  'replace-names': { type: 'boolean' },
} as const

export const command: Command = {
  summary: 'export a workspace or a course as one file, or open one',
  usage: `usage: phasecast bundle export PLAYBOOK -i INVENTORY [options] [-o FILE]
       phasecast bundle export -w WORKSPACE [options] [-o FILE]
       phasecast bundle export --course FOLDER -o FILE
       phasecast bundle open FILE [--json]

export shows what goes in, and whether the bundle predicts the same. Without -o it writes nothing.
  --keep-secrets              leave passwords, tokens and keys in
  --replace-names             replace host names and addresses, the same way everywhere
  --recording FILE, --facts FILE, --images FILE, --packages FILE, --ansible-version X.Y.Z,
  ${VAULT_USAGE}
                              as for predict

open adds the bundle to your workspaces or courses, and prints its verdict. It runs nothing, and exits as predict does.`,

  async run([action, ...args]) {
    if (action === 'export') {
      const { exportBundle } = await import('../bundling/export')
      return exportBundle(parseArgs({ args, options: EXPORT_OPTIONS, allowPositionals: true }))
    }
    if (action !== 'open') throw new UsageError('say "export" or "open"')
    const { values, positionals } = parseArgs({ args, options: { json: { type: 'boolean' } }, allowPositionals: true })
    if (positionals.length !== 1) throw new UsageError('name one bundle')
    return (await import('../bundling/open')).openAndPredict(positionals[0]!, values.json ? 'json' : 'text')
  },
}
