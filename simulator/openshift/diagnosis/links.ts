/** As much of an attempt as it takes to relate it to others. */
export interface PastRun {
  readonly number: number
  readonly playbook: string
  /** Differs wherever the inventory or the overrides do. Undefined where they are not known, as for a log. */
  readonly inputs?: string
  readonly outcome: 'complete' | 'failed' | 'interrupted'
  /** For an interrupted run, the task that it was at. */
  readonly failures: readonly { readonly task: string | null; readonly message: string }[]
}

export interface FailureLink {
  /** `echo`: the earlier failure is the likely cause of this one. */
  readonly kind: 'echo' | 'repeat'
  /** The earlier attempt. */
  readonly attempt: number
  readonly text: string
}

/** A failure that, left unmended, comes back in a later playbook under another name. */
const ECHOES: readonly { readonly cause: RegExp; readonly echo: RegExp; readonly text: string }[] = [
  {
    cause: /unable to retrieve auth token|invalid username\/password|Create credentials for oreg_url/i,
    echo: /images are not available|ErrImagePull|ImagePullBackOff|pre-?pull|unauthorized/i,
    text: 'the registry rejected the login. The images are probably there, and only look missing without it: correct oreg_auth_user and oreg_auth_password.',
  },
  {
    cause: /Cannot find a valid baseurl|Failure talking to yum|repomd\.xml/i,
    echo: /No package|package_(availability|version)/i,
    text: 'a package repository could not be reached, which makes its packages look missing.',
  },
  {
    cause: /control plane pods|Verify API Server/i,
    echo: /connection to the server \S+ was refused|Unable to connect to the server/i,
    text: 'the control plane did not come up, and this needs it.',
  },
  {
    cause: /Approve node certificates|Could not find csr/i,
    echo: /nodes are available|No schedulable nodes|node selector|Wait for .*(pod|CRD|rollout)|console/i,
    text: 'nodes did not join the cluster, so pods that are meant for them cannot start.',
  },
]

const mentions = ({ failures }: PastRun, pattern: RegExp): boolean =>
  failures.some(({ task, message }) => pattern.test(`${task}\n${message}`))

function repeats(run: PastRun, earlier: readonly PastRun[]): FailureLink[] {
  const task = run.failures[0]?.task
  const same = earlier.filter(({ failures }) => task && failures[0]?.task === task)
  const last = same.at(-1)
  if (!last) return []
  const times = same.length > 1 ? `, the last of ${same.length} that did` : ''
  const unchanged = run.inputs && run.inputs === last.inputs ? ' The inventory and the overrides were the same.' : ''
  return [
    {
      kind: 'repeat',
      attempt: last.number,
      text: `Attempt ${last.number} stopped at this task too${times}.${unchanged}`,
    },
  ]
}

/** What earlier attempts, oldest first, have to do with this one's failure. */
export function linkFailures(run: PastRun, earlier: readonly PastRun[]): FailureLink[] {
  const unmended = earlier.filter(
    (past, index) =>
      past.outcome !== 'complete' &&
      !earlier.slice(index).some((later) => later.outcome === 'complete' && later.playbook === past.playbook),
  )
  const echoes = ECHOES.filter(({ cause, echo }) => mentions(run, echo) && !mentions(run, cause)).flatMap(
    ({ cause, text }) => {
      const source = unmended.findLast((past) => mentions(past, cause))
      return source
        ? [{ kind: 'echo' as const, attempt: source.number, text: `In attempt ${source.number} ${text}` }]
        : []
    },
  )
  return [...echoes, ...repeats(run, unmended)]
}
