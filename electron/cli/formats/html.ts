import { version } from '../../../package.json'
import { basename, dirname, relativeTo } from '../../../simulator/base/paths'
import { plural } from '../../../simulator/base/text'
import type { Verdict } from '../../../simulator/explain/verdict'
import type { PredictRequest } from '../../../simulator/predict/request'
import type { Format } from '../format'
import { identitySection, topologySection } from '../report/hosts'
import { code, Markup, markup, section, type Content } from '../report/markup'
import { packingSection } from '../report/packing'
import style from '../report/report.css?raw'
import { assumptionSection, failureSections, findingSection, phaseSection } from '../report/verdict'
import { headline } from './text'

const shortName = (path: string): string => `${basename(dirname(path))}/${basename(path)}`

/** What was predicted. Extra variables are only counted, since they may hold a password. */
function subject({ tree, ansibleVersion, hostCount }: Verdict, request: PredictRequest): Content {
  const {
    playbook,
    inventories,
    recordings = [],
    facts = [],
    images,
    packages,
    extraVars = [],
    limit,
    tags,
    skipTags,
  } = request
  const evidence = [...recordings, ...facts, ...[images ?? [], packages ?? []].flat()].map(shortName)
  const options = [
    extraVars.length > 0 && plural(extraVars.length, '-e option'),
    limit && `--limit ${limit}`,
    tags?.length && `--tags ${tags}`,
    skipTags?.length && `--skip-tags ${skipTags}`,
    Object.keys(request.overlay ?? {}).length > 0 && 'text that is not saved on disk',
  ]
  const rows: [string, Content][] = [
    ['Inventory', [code(inventories.map(shortName).join(', ')), `, ${plural(hostCount, 'host')}`]],
    [
      'Playbook',
      [
        code(relativeTo(tree.root, playbook)),
        tree.release && `, release ${tree.release}`,
        `, Ansible ${ansibleVersion}`,
      ],
    ],
    ['With', options.filter(Boolean).join(', ')],
    ['Evidence', code(evidence.join(', ')) || 'No recordings and no stated facts'],
    ['Made', `${new Date().toISOString().slice(0, 16).replace('T', ' ')} UTC, by Phasecast ${version}`],
  ]
  return markup`<dl>${rows.map(([term, value]) => value && markup`<dt>${term}</dt><dd>${value}</dd>\n`)}</dl>`
}

export const format: Format = async (verdict, request, simulator) => {
  // A simulation that had to be stopped has a verdict and nothing more to ask.
  const unanswered = (title: string) => (): Content => section(title, 'The simulation did not get far enough to tell.')
  const sections = [
    failureSections(verdict),
    phaseSection(verdict),
    findingSection(verdict),
    await simulator.query('hosts', undefined).then(topologySection, unanswered('Topology')),
    await simulator.query('identities', undefined).then(identitySection, unanswered('Host identities')),
    await simulator.query('packing', {}).then(packingSection, unanswered('Packing list')),
    assumptionSection(verdict),
  ]
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Phasecast report: ${shortName(request.inventories[0] ?? '')}</title>
<style>${new Markup(style)}</style>
</head>
<body>
<header><div class="muted">Phasecast report</div><h1 class="${verdict.outcome}">${headline(verdict)}</h1>
${subject(verdict, request)}</header>
<main>${sections}</main>
<footer class="muted">This is a prediction, made by simulating the playbooks. Nothing was run on any host.</footer>
</body>
</html>`.source
}
