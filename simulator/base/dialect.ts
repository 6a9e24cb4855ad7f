export const BASE_ANSIBLE_VERSION = '2.9.13'

/** The control host's Ansible, which decides the oddities that apply. */
export class Dialect {
  readonly major: number
  readonly minor: number
  readonly patch: number

  constructor(readonly version: string = BASE_ANSIBLE_VERSION) {
    const [major = 0, minor = 0, patch = 0] = version.split('.').map((part) => parseInt(part, 10) || 0)
    this.major = major
    this.minor = minor
    this.patch = patch
  }

  /** Whether this is Ansible `major.minor.patch` or later. */
  since(major: number, minor: number, patch = 0): boolean {
    return (this.major - major || this.minor - minor || this.patch - patch) >= 0
  }

  /** Ansible before 2.8 is taken to run on Python 2.7, as it did on the control hosts of its day. */
  get python2(): boolean {
    return !this.since(2, 8)
  }
}
