/** All that a prediction depends on, as plain data, so that it can cross to the simulator's process. */
export interface PredictRequest {
  /** Paths are absolute, with forward slashes. */
  readonly playbook: string
  readonly inventories: readonly string[]
  /** Each as `-e` takes it. */
  readonly extraVars?: readonly string[]
  readonly limit?: string
  readonly tags?: readonly string[]
  readonly skipTags?: readonly string[]
  /** Recordings or plain logs, oldest first. */
  readonly recordings?: readonly string[]
  /** Recorded failures that the user has marked as fixed on the host, by `Risk.key` or `Failure.recordedKey`. */
  readonly fixedOnHost?: readonly string[]
  /** Files of stated facts; a later one wins. */
  readonly facts?: readonly string[]
  /** Lists of what the site's mirror holds. */
  readonly images?: string
  readonly packages?: string
  readonly controlHost: 'here' | 'elsewhere'
  readonly ansibleVersion?: string
  /** Text that stands in for files on disk: the editor's unsaved changes. */
  readonly overlay?: Readonly<Record<string, string>>
  readonly vaultPasswords?: readonly string[]
  /** The control host's, where it is here. */
  readonly environment?: Readonly<Record<string, string>>
  readonly workingFolder?: string
  /** Findings that the user has silenced, by `Finding.key`, each with the reason. */
  readonly silenced?: Readonly<Record<string, string>>
  /** Runs to simulate first, on the same hosts, so that this one finds them as a second attempt would. */
  readonly after?: readonly EarlierRun[]
}

export interface EarlierRun {
  readonly playbook: string
  readonly extraVars?: readonly string[]
  /** The inventory as it then was. */
  readonly overlay?: Readonly<Record<string, string>>
}
