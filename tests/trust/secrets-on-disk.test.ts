import { execFileSync } from 'node:child_process'
import { readFileSync, statSync } from 'node:fs'
import { join, relative } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { realVersion } from '../support/real-ansible'
import { filesHolding, filesIn, makeSite } from '../runs/site'

const PLANT = 'Zq9-'

const USES_THEM = `
- hosts: one
  gather_facts: false
  tasks:
    - name: Log in with {{ db_password }}
      raw: echo {{ db_password }} {{ motto }} {{ api_token }} {{ note }}; ps -A -ww -o args= >{{ inventory_dir }}/../ps
      register: said
    - debug: { msg: "{{ {item.password: said.stdout} }}" }
      loop: [{ user: ann, password: "{{ 'Zq9' }}-item" }]
    - fail: { msg: "refused {{ said.stdout }}" }
`

test.skipIf(!realVersion)(
  'after real runs, only the inventory and the raw output hold a secret, in private',
  async () => {
    const site = makeSite({ vars: 'db_password=Zq9-inventory' })
    const key = ['--vault-password-file', site.write('key', 'Zq9-opener\n')]
    const vault = site.write('inventory/group_vars/all.yml', 'motto: Zq9-vault\n')
    execFileSync('ansible-vault', ['encrypt', ...key, vault], { stdio: 'ignore' })
    const playbook = site.write('tree/playbooks/uses.yml', USES_THEM)
    const [ownLog, factCache] = ['ansible.log', 'facts'].map((name) => join(site.folder, name))
    const config = `log_path = ${ownLog}\nfact_caching = jsonfile\nfact_caching_connection = ${factCache}`
    site.write('tree/ansible.cfg', `[defaults]\nretry_files_enabled = False\n${config}\n`)
    const overrides = ['-e', 'api_token=Zq9-override note=Zq9-inventory']

    const failed = await site.run('run', playbook, '--yes', '-vv', ...key, ...overrides)
    expect(failed.output).toContain('refused Zq9-inventory Zq9-vault Zq9-override')
    expect(readFileSync(join(site.folder, 'ps'), 'utf8')).not.toMatch(/api_token\W+Zq9|Zq9-opener/)

    const broken = site.write(
      'tree/playbooks/broken.yml',
      '- { hosts: all, roles: ["{{ x }}"], vars: { x: Zq9-inventory } }\n',
    )
    expect((await site.run('run', broken, '--yes', ...key)).output).toContain("the role '********' was not found")
    site.write('tree/playbooks/broken.yml', '')

    const log = site.write('run.log', failed.output.replaceAll('Zq9-override', 'x'))
    const [script, bundle] = ['install.sh', 'site.phasecast'].map((name) => join(site.folder, name))
    const imported = await site.run('run', '--import', log, '--export-script', script, ...key)
    expect(imported).toMatchObject({ code: 0, output: expect.stringContaining('Imported 1 new run') })
    expect(readFileSync(script, 'utf8')).not.toContain(PLANT)
    await site.run('bundle export', '-o', bundle, ...key)
    expect(
      gunzipSync(readFileSync(bundle))
        .toString()
        .match(/.{0,80}Zq9-.{0,20}/g),
    ).toBeNull()

    expect(
      filesHolding(site.home, PLANT)
        .map((path) => relative(site.workspace(), path))
        .sort(),
    ).toEqual([
      'attempts/0001/inventory/0/hosts',
      'attempts/0001/output.log',
      'attempts/0002/inventory/0/hosts',
      'attempts/0002/output.log',
    ])
    expect([bundle, ownLog, factCache, ...filesIn(site.home)].filter((path) => statSync(path).mode & 0o077)).toEqual([])
  },
)
