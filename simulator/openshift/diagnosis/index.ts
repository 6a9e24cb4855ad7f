export { linkFailures, type FailureLink, type PastRun } from './links'
export { probeById, probesFor, type Probe } from './probes'
export { tellingLines, type Clue } from './telling-lines'
