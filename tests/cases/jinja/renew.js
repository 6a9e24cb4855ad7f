// Renews expected.json. Usage: node tests/cases/jinja/renew.js PYTHON, where that Python has Ansible 2.9 and netaddr 0.8.
// Where the Ansible on PATH gives something else, that is stored too, as `later`, but for the network
// filters, which have since left Ansible.
import { writeFileSync } from 'node:fs'
import { ansiblePython, families, runReal } from './real.js'

const templates = Object.values(families).flat()
const [base, later] = [process.argv[2], ansiblePython()].map((python) => runReal(python, templates))

const lines = templates.map((template, index) => {
  const [one, other] = [base.results[index], later.results[index]]
  const same = 'value' in one ? one.value === other.value : Object.keys(one)[0] in other
  return `  ${JSON.stringify(template)}: ${JSON.stringify(same || families.networks.includes(template) ? one : { ...one, later: other })}`
})
const versions = JSON.stringify({ base: base.version, later: later.version })
const text = `{"versions": ${versions}, "results": {\n${lines.join(',\n')}\n}}\n`
writeFileSync(new URL('expected.json', import.meta.url), text.replace(/ at 0x[\da-f]+/g, ' at 0x7f0000000000'))
