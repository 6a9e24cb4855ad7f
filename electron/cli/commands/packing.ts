import { parseArgs } from 'node:util'
import { plural, printable } from '../../../simulator/base/text'
import type { Packed, PackedImage, PackedPackage, PackingList } from '../../../simulator/openshift/packing/shape'
import { listed } from '../../../simulator/openshift/rules/rule'
import { writePackingFiles } from '../../service/site/packing-files'
import type { Command } from '../command'
import { titleOf } from '../formats/text'
import { PREDICTION_OPTIONS, PREDICTION_USAGE, requestFrom, withPrediction } from '../prediction'
import { table } from '../table'

const OPTIONS = {
  ...PREDICTION_OPTIONS,
  examples: { type: 'boolean' },
  host: { type: 'string' },
  output: { type: 'string', short: 'o' },
  json: { type: 'boolean' },
} as const

const NEEDS = { install: '', later: 'after the install', example: 'an example', check: 'only looked for' }

const hostsOf = ({ uses }: Packed): string[] => [...new Set(uses.flatMap(({ hosts }) => hosts))]

const remarks = (...texts: (string | false)[]): string =>
  texts.some(Boolean) ? `  (${texts.filter(Boolean).join('; ')})` : ''

function imageLines(image: PackedImage): string[] {
  const { reference, source, mirror, need, lacking, escapes, guessedTag } = image
  return [
    reference +
      remarks(lacking && 'MISSING', NEEDS[need], escapes && 'not from the mirror', guessedTag && 'likeliest tag'),
    ...(source !== undefined && source !== reference ? [`    from ${source}`] : []),
    ...(mirror !== undefined && mirror !== reference ? [`    in the mirror ${mirror}`] : []),
    ...(hostsOf(image).length > 0 ? [`    on ${listed(hostsOf(image), 2)}`] : []),
  ]
}

const packageRow = (item: PackedPackage): string[] => [
  item.request,
  listed(hostsOf(item), 2) + remarks(item.lacking && 'MISSING', NEEDS[item.need]),
]

const section = (title: string, text: string): string[] => (text ? ['', title, text.replace(/^/gm, '  ')] : [])

function describe(list: PackingList, host: string | undefined): string {
  const { phases, addresses, firstLack, checked, unknown } = list
  const isWanted = (item: Packed): boolean => host === undefined || hostsOf(item).includes(host)
  const [images, packages] = [list.images.filter(isWanted), list.packages.filter(isWanted)]
  const phaseOf = (id: string | null): string => titleOf(list, id) ?? 'The run'
  const given = Object.entries(checked).flatMap(([kind, isGiven]) => (isGiven ? kind : []))
  return [
    `${plural(images.length, 'image')} and ${plural(packages.length, 'package')}, each under the first phase that needs it.`,
    ...(firstLack
      ? [`${phaseOf(firstLack.phase)} is the first phase that lacks something: ${listed(firstLack.names)}.`]
      : []),
    ...(!firstLack && given.length > 0
      ? [`The mirror has all the ${given.join(' and ')} that the install needs.`]
      : []),
    ...phases.flatMap(({ id, title }) => [
      ...section(
        `${title}: images`,
        images
          .filter(({ phase }) => phase === id)
          .flatMap(imageLines)
          .join('\n'),
      ),
      ...section(`${title}: packages`, table(packages.filter(({ phase }) => phase === id).map(packageRow))),
    ]),
    ...section(
      'Addresses outside the site',
      table(addresses.map(({ address, why }) => [address, why.join('; ')])) || 'None.',
    ),
    ...section('What cannot be known', unknown.map((sentence) => `- ${sentence}`).join('\n')),
  ].join('\n')
}

export const command: Command = {
  summary: 'list the images and packages to carry into a disconnected site',
  usage: `usage: phasecast packing PLAYBOOK -i INVENTORY [options]

  --examples                  also the builder images of the examples
  --host HOST                 show only what this host needs
  -o, --output FOLDER         write plain lists, save-images.sh and load-images.sh
  --json                      everything, with each use of each entry by phase and host
${PREDICTION_USAGE}

Exit: 0, or 1 where --images or --packages lacks something that the install needs.`,

  async run(args) {
    const parsed = parseArgs({ args, options: OPTIONS, allowPositionals: true })
    const { examples, host, output, json } = parsed.values
    const list = await withPrediction(await requestFrom(parsed), (_, simulator) =>
      simulator.query('packing', { examples }),
    )
    console.log(json ? JSON.stringify(list, null, 2) : printable(describe(list, host)))
    if (output !== undefined) console.error(`\nWrote in ${output}: ${writePackingFiles(list, output).join(', ')}`)
    return list.firstLack ? 1 : 0
  },
}
