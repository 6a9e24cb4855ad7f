import type { Packed, PackedImage, PackedPackage, PackingList } from '../../../simulator/openshift/packing/shape'
import { titleOf } from '../formats/text'
import { aside, code, list, mark, markup, section, table, type Content } from './markup'

function imageNotes({ source, reference, escapes, guessedTag, need }: PackedImage): Content {
  return [
    aside(source !== reference && source && ['from ', code(source)]),
    aside(escapes && 'Pulled from outside the mirror'),
    aside(guessedTag && 'The tag is a guess'),
    aside(need === 'later' && 'Needed after the install'),
  ]
}

const packageItem = ({ request, lacking }: PackedPackage): Content =>
  markup`<span class="item">${code(request)} ${lacking && mark('fail', 'Missing')}</span> `

export function packingSection({ phases, images, packages, addresses, checked, unknown }: PackingList): Content {
  const held = (given: boolean, { lacking }: Packed): Content[] =>
    given ? [lacking ? mark('fail', 'Missing') : mark('pass', 'Present')] : []
  const heads = (what: string, count: number, given: boolean): string[] => [
    `${what} (${count})`,
    'First needed in',
    ...(given ? ['In the mirror'] : []),
  ]
  const tables = [
    table(
      heads('Images', images.length, checked.images),
      images.map((image) => [
        [code(image.reference), imageNotes(image)],
        titleOf({ phases }, image.phase),
        ...held(checked.images, image),
      ]),
    ),
    table(
      [`Packages (${packages.length})`, 'First needed in'],
      [...new Set(packages.map(({ phase }) => phase))].map((id) => [
        packages.filter(({ phase }) => phase === id).map(packageItem),
        titleOf({ phases }, id),
      ]),
    ),
    table(
      [...heads('Outside addresses', addresses.length, false), 'Why'],
      addresses.map(({ address, phase, why }) => [code(address), titleOf({ phases }, phase), why.join('; ')]),
    ),
  ]
  const doubts = unknown.length > 0 && markup`<h3>What the list cannot tell</h3>${list(unknown)}`
  return section('Packing list', tables.some(Boolean) ? tables : 'Nothing is known to be needed.', doubts)
}
