/** The packing list as plain data without secrets: `phasecast packing --json` prints it as it is. */
export interface PackingList {
  /** In the order of the install. */
  readonly phases: readonly { readonly id: string; readonly title: string }[]
  /** The site's registry, where the inventory names one. */
  readonly mirror?: string
  /** Each of these is in the order in which the install first needs its entries. */
  readonly images: readonly PackedImage[]
  readonly packages: readonly PackedPackage[]
  readonly addresses: readonly OutsideAddress[]
  /** Which of the mirror's lists were given. */
  readonly checked: { readonly images: boolean; readonly packages: boolean }
  /** The first phase that needs something which those lists lack. */
  readonly firstLack?: { readonly phase: string | null; readonly names: readonly string[] }
  /** What cannot be known, in sentences. */
  readonly unknown: readonly string[]
}

export interface PackedUse {
  readonly phase: string | null
  readonly what: string
  readonly hosts: readonly string[]
}

export interface Packed {
  /** The first that needs it. */
  readonly phase: string | null
  readonly uses: readonly PackedUse[]
  /** Whether the mirror's list was given and lacks it. */
  readonly lacking: boolean
}

export interface PackedImage extends Packed {
  /** As the cluster asks for it, with the registry that it would search. */
  readonly reference: string
  /** Where it is published. Absent for a malformed reference. */
  readonly source?: string
  /** Absent too where the inventory names no mirror. */
  readonly mirror?: string
  /** There is a mirror, but the install asks a public registry, so a copy in the mirror does not help by itself. */
  readonly escapes: boolean
  readonly need: 'install' | 'later' | 'example'
  /** The tag is the likeliest one, and `unknown` says why. */
  readonly guessedTag: boolean
}

export interface PackedPackage extends Packed {
  readonly name: string
  /** As yum is asked for it, with any pattern for its version. */
  readonly request: string
  readonly need: 'install' | 'check'
}

export interface OutsideAddress {
  readonly address: string
  readonly phase: string | null
  readonly why: readonly string[]
}
