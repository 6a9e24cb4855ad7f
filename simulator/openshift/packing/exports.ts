import { shellQuote } from '../../values/shell'
import type { PackedImage, PackingList } from './shape'

/** The files that go with a packing list. */

const linesOf = (entries: readonly (string | undefined)[]): string =>
  [...new Set(entries)]
    .flatMap((entry) => (entry === undefined ? [] : `${entry.replace(/\p{Cc}/gu, ' ')}\n`))
    .sort()
    .join('')

/** Neither + nor = occurs in a reference, so no two share a folder. Any file system takes them. */
const folderFor = (source: string): string => source.replaceAll('/', '+').replace(/[:@]/g, '=')

const script = (header: string, setUp: string, copy: string, calls: readonly string[][]): string => `#!/bin/sh
${header.replace(/^/gm, '# ')}
set -u
folder=\${1:?name the folder for the images}
shift
${setUp}
failed=0

copy() {
  from=$1 to=$2
  shift 2
  echo "$from -> $to"
  ${copy} || { echo "FAILED: $from" >&2; failed=$((failed + 1)); }
}

${linesOf(calls.map((words) => `copy ${words.join(' ')} "$@"`))}
[ "$failed" -eq 0 ] || { echo "$failed images were not copied." >&2; exit 1; }
`

type Copyable = PackedImage & { readonly source: string }

function saveScript(images: readonly Copyable[]): string {
  return script(
    `Saves the images of an OpenShift install. Run it where there is internet, after skopeo login or docker login.
usage: sh save-images.sh FOLDER [OPTIONS OF skopeo copy]`,
    'mkdir -p -- "$folder" || exit',
    'skopeo copy "$@" "docker://$from" "dir:$folder/$to"',
    images.map(({ source }) => [shellQuote(source), shellQuote(folderFor(source))]),
  )
}

function loadScript(images: readonly Copyable[], own: string | undefined): string {
  const target = ({ mirror, source }: Copyable): string =>
    mirror === undefined || mirror.startsWith(`${own}/`)
      ? `"$MIRROR"${shellQuote((mirror ?? source).replace(/^[^/]*/, ''))}`
      : shellQuote(mirror)
  return script(
    `Loads the saved images into the mirror. Run it inside the site, after skopeo login or docker login.
usage: ${own ? '[MIRROR=REGISTRY]' : 'MIRROR=REGISTRY'} sh load-images.sh FOLDER [OPTIONS OF skopeo copy]`,
    own ? `[ -n "\${MIRROR:-}" ] || MIRROR=${shellQuote(own)}` : ': "${MIRROR:?set it to the registry to load into}"',
    'skopeo copy "$@" "dir:$folder/$from" "docker://$to"',
    images.map((image) => [shellQuote(folderFor(image.source)), target(image)]),
  )
}

/** Each file's text, by its name. */
export function packingFiles({ images, packages, addresses, mirror }: PackingList): Record<string, string> {
  const copyable = images.filter((image): image is Copyable => image.source !== undefined)
  return {
    'needed-images.txt': linesOf(copyable.map(({ reference }) => reference)),
    'image-sources.txt': linesOf(copyable.map(({ source }) => source)),
    'needed-packages.txt': linesOf(packages.map(({ request }) => request)),
    'outside-addresses.txt': linesOf(addresses.map(({ address }) => address)),
    'save-images.sh': saveScript(copyable),
    'load-images.sh': loadScript(copyable, mirror),
  }
}
