import { parseArgs } from 'node:util'
import { Dialect } from '../../../simulator/base/dialect'
import { InputError } from '../../../simulator/base/errors'
import { printable } from '../../../simulator/base/text'
import { editInventory, type InventoryChange } from '../../../simulator/inventory/edit'
import type { HostIdentity, IdentityValue } from '../../../simulator/openshift/identity'
import { withFields } from '../../../simulator/openshift/site'
import type { PredictRequest } from '../../../simulator/predict/request'
import type { Identities } from '../../../simulator/queries/identities'
import { diskFiles } from '../../service/disk-files'
import { applyFix } from '../apply-fix'
import { UsageError, type Command } from '../command'
import { PREDICTION_OPTIONS, PREDICTION_USAGE, requestFrom, withPrediction } from '../prediction'
import { table } from '../table'

const OPTIONS = {
  ...PREDICTION_OPTIONS,
  host: { type: 'string' },
  set: { type: 'string', multiple: true },
  json: { type: 'boolean' },
} as const

const SOURCES = { stated: '', recorded: '', assumed: ' (assumed)', 'made-up': ' (made up)' }

function effectiveOf({ effective = '', detected, override, ignored }: IdentityValue): string {
  const value = override === undefined && effective === detected ? 'the same' : effective
  return ignored ? `${value} (${ignored} is set, and not used)` : value
}

function describe({ fields, hosts, network }: Identities): string {
  const rowsOf = ({ host, values }: HostIdentity): string[][] =>
    fields.map(({ id, title }, index) => [
      ...[index === 0 ? host : '', title],
      values[id].detected === undefined ? 'not known' : values[id].detected + SOURCES[values[id].source],
      effectiveOf(values[id]),
    ])
  const { usesSdn, plugin, other, warning } = network
  return [
    table([['Host', '', 'Detected', 'Effective'], ...hosts.flatMap(rowsOf)]),
    `\nTo override one:`,
    table(fields.map(({ title, variable, fixed }) => [`  ${title}`, fixed ?? variable ?? ''])),
    usesSdn
      ? `\nOpenShift's SDN is in use${plugin ? `, with ${plugin}` : ''}.`
      : `\nOpenShift's SDN is off${other ? `, and ${other} is on` : ''}.`,
    ...(warning ? [`Warning: ${warning}`] : []),
  ].join('\n')
}

function changeFor({ fields }: Identities, host: string, assignment: string): InventoryChange {
  const [, id, value = ''] = /^(\w+)=(.*)$/.exec(assignment) ?? []
  const field = fields.find((one) => one.id === id)
  if (!field) throw new UsageError(`--set takes FIELD=VALUE, for one of ${fields.map((one) => one.id).join(', ')}`)
  if (!field.variable || (field.fixed && value)) throw new InputError(`${field.title}: ${field.fixed}`)
  withFields({}, { [field.id]: value })
  const target = { owner: { kind: 'host', name: host }, name: field.variable } as const
  return value ? { kind: 'set', ...target, value } : { kind: 'unset', ...target }
}

function override(request: PredictRequest, changes: readonly InventoryChange[]): void {
  const options = { sources: request.inventories, files: diskFiles, dialect: new Dialect(request.ansibleVersion) }
  applyFix({ title: 'Override', edits: editInventory(changes, options) })
}

export const command: Command = {
  summary: "show each host's detected and effective names and addresses, or override them",
  usage: `usage: phasecast hosts PLAYBOOK -i INVENTORY [--host HOST [--set FIELD=VALUE]] [--json] [options]

  --host HOST                 only this host
  --set FIELD=VALUE           write an override for it in the inventory; an empty value takes one out.
                              FIELD is hostname, ip, public_hostname or public_ip; may be repeated
${PREDICTION_USAGE}`,

  async run(args) {
    const parsed = parseArgs({ args, options: OPTIONS, allowPositionals: true })
    const { host, set = [], json } = parsed.values
    if (set.length > 0 && host === undefined) throw new UsageError('--set needs --host')
    const request = await requestFrom(parsed)
    const identities = await withPrediction(request, async (_, simulator) => {
      const before = await simulator.query('identities', undefined)
      if (host === undefined) return before
      if (!before.hosts.some((one) => one.host === host)) throw new InputError(`The inventory has no host ${host}.`)
      if (set.length === 0) return before
      override(
        request,
        set.map((assignment) => changeFor(before, host, assignment)),
      )
      await simulator.predict(request)
      return simulator.query('identities', undefined)
    })
    const shown = { ...identities, hosts: identities.hosts.filter((one) => host === undefined || one.host === host) }
    console.log(json ? JSON.stringify(shown, null, 2) : printable(describe(shown)))
    return 0
  },
}
