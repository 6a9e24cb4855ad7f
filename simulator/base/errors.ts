import type { Fix, Span } from './span'

/** Input that cannot be read. The command line prints it with its place and exits 2. */
export class InputError extends Error {
  constructor(
    message: string,
    readonly span?: Span,
    readonly fix?: Fix,
  ) {
    super(message)
  }
}

/** Input past one of the limits in docs/limits.md. */
export class LimitError extends InputError {}

/** Something that real Ansible can do and the simulator cannot. It makes the outcome `unknown`. */
export class Unsupported extends Error {
  /** @param what a noun phrase, such as "the filter 'ipaddr'" */
  constructor(readonly what: string) {
    super(`Phasecast cannot simulate ${what}`)
  }
}

/**
 * An error that real Ansible would raise too. These are ordinary control flow in a run, so they do not extend
 * Error, whose stack trace costs more than most templates.
 */
export class AnsibleError {
  /** @param type the Python exception's class, such as TypeError or AnsibleFilterError */
  constructor(
    readonly message: string,
    readonly type: string = 'AnsibleError',
    readonly span?: Span,
  ) {}
}

/** The use of an undefined value. The message is Jinja's: "'x' is undefined". */
export class UndefinedError extends AnsibleError {
  constructor(message: string) {
    super(message, 'AnsibleUndefinedVariable')
  }
}
