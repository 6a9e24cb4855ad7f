import type { WindowFeature } from '../../app/features'
import { exportSurvey, importFacts, startSurvey } from './actions'
import SiteView from './SiteView.svelte'

export const feature: WindowFeature = {
  views: [{ id: 'site', title: 'Site', order: 24, component: SiteView }],
  commands: [
    { id: 'site.import', title: 'Import facts of hosts…', menu: 'File', run: importFacts },
    { id: 'site.export-survey', title: 'Export the survey playbook…', menu: 'File', run: exportSurvey },
    { id: 'site.survey', title: 'Survey the site…', menu: 'Run', run: startSurvey },
  ],
}
