import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, it } from 'vitest'
import type { EarlierRun } from '../../simulator/predict/request'
import { installedOn } from '../../simulator/training/host-files'
import { copyInventory, installedFiles, LAB, MISTAKES } from '../support/lab'
import { realVersion, runAnsible, type RealRun } from '../support/real-ansible'
import { simulate } from '../support/simulate'
import { simulatedTranscript } from '../support/transcript'

/** With their addresses stated, real and simulated hosts render the same files. */
const FACTS = Object.fromEntries(
  ['master', 'infra', 'node1'].map((name, index) => [
    `${name}.lab.example.com`,
    { ansible_default_ipv4: { address: `192.0.2.${10 + index}` } },
  ]),
)

/** One install of the lab, which real Ansible and the simulator each take through the same attempts. */
class Install {
  readonly hosts: string
  private readonly facts: string
  private readonly after: EarlierRun[] = []

  constructor(mistakes: typeof MISTAKES = []) {
    this.hosts = copyInventory('lab', mistakes)
    this.facts = join(this.hosts, '../facts.json')
    writeFileSync(this.facts, JSON.stringify(FACTS))
  }

  async run(playbook: string, overrides = {}): Promise<RealRun> {
    const attempt = { playbook: join(LAB, playbook), extraVars: [JSON.stringify(overrides)] }
    const site = { inventories: [this.hosts], facts: [this.facts], ansibleVersion: realVersion }
    const simulated = await simulate({ ...attempt, ...site, after: [...this.after] })
    const real = await runAnsible(LAB, ['-i', this.hosts, playbook, '-e', ...attempt.extraVars])
    this.after.push({ ...attempt, overlay: { [this.hosts]: readFileSync(this.hosts, 'utf8') } })
    expect(simulatedTranscript(simulated.run), playbook).toBe(real.transcript)
    if (real.succeeded && playbook === 'playbooks/deploy_cluster.yml') {
      const files = Object.keys(FACTS).flatMap((host) =>
        [...installedOn(simulated.world, host)].map(([path, text]) => [host + path, text]),
      )
      expect(Object.fromEntries(files)).toEqual(installedFiles(this.hosts))
    }
    return real
  }
}

describe.runIf(realVersion)(`the lab under real Ansible ${realVersion}, each run as simulated`, () => {
  const clean = new Install()
  let first: RealRun
  let cleanFiles: Record<string, string>

  beforeAll(async () => {
    first = await clean.run('playbooks/deploy_cluster.yml')
    cleanFiles = installedFiles(clean.hosts)
  })

  it('installs a cluster and ends with the status block', () => {
    expect(first.succeeded).toBe(true)
    expect(first.output).toMatch(/INSTALLER STATUS[^]*Web Console Install +: Complete/)
    expect(cleanFiles['master.lab.example.com/etc/origin/master/master-config.yaml']).toContain('masterIP: 192.0.2.10')
  })

  it.concurrent(
    'fails in each broken phase, and mended phase by phase equals a clean install',
    async () => {
      const mistakes = MISTAKES.filter(({ inventory }) => inventory === 'lab')
      const install = new Install(mistakes)
      const overrides: Record<string, unknown> = {}
      for (const { playbook, variable, right, message } of mistakes) {
        const broken = await install.run(playbook ?? 'playbooks/prerequisites.yml', overrides)
        expect(broken.succeeded).toBe(false)
        expect(broken.output).toContain(message)
        overrides[variable] = right
        expect((await install.run(playbook ?? 'playbooks/prerequisites.yml', overrides)).succeeded).toBe(true)
      }
      expect(installedFiles(install.hosts)).toEqual(cleanFiles)
    },
    300_000,
  )

  it.concurrent(
    'changes nothing twice, renames the cluster only with new certificates, and uninstalls',
    async () => {
      const again = await clean.run('playbooks/openshift-master/config.yml')
      expect(again.entries.filter(({ changed }) => changed)).toEqual([])

      const renamed = { openshift_master_cluster_hostname: 'api.lab.example.com' }
      await clean.run('playbooks/openshift-master/config.yml', renamed)
      expect((await clean.run('playbooks/openshift-node/join.yml', renamed)).output).toContain('x509')
      await clean.run('playbooks/redeploy-certificates.yml', renamed)
      expect((await clean.run('playbooks/openshift-node/join.yml', renamed)).succeeded).toBe(true)

      await clean.run('playbooks/adhoc/uninstall.yml')
      expect(installedFiles(clean.hosts)).toEqual({})
    },
    300_000,
  )
})
