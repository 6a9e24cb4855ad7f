import { BASE_ANSIBLE_VERSION } from '../../../simulator/base/dialect'
import { relativeTo } from '../../../simulator/base/paths'
import type { Verdict } from '../../../simulator/explain/verdict'
import type { PredictRequest } from '../../../simulator/predict/request'
import type { Progress } from '../../sandbox/protocol'

/** The verdict of a simulation that never ended, from the last that was heard of it. */
export function stoppedVerdict(request: PredictRequest, root: string, at: Progress | undefined, why: string): Verdict {
  const place = at?.task ? `the task "${at.task}"${at.plugin ? `, in ${at.plugin}` : ''}` : 'these playbooks'
  const path = at?.span && `${relativeTo(root, at.span.file)}:${at.span.line}`
  return {
    outcome: 'unknown',
    laterFailures: [],
    findings: [],
    risks: [],
    phases: [],
    assumptions: [],
    unsupported: [{ text: `Phasecast cannot simulate ${place}: ${why}`, phase: null, path, hosts: [] }],
    tree: { root },
    ansibleVersion: request.ansibleVersion ?? BASE_ANSIBLE_VERSION,
    hostCount: 0,
    resultCount: 0,
  }
}
