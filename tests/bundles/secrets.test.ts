import fc from 'fast-check'
import { spawnSync } from 'node:child_process'
import { generateKeyPairSync } from 'node:crypto'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { standIn } from '../../electron/service/bundles/scrub/stand-ins'
import { writeTree } from '../support/simulate'
import { leaks, received, scrubbed, siteOf, textsOf, useEmptyHomes, verdictOf } from './support'

useEmptyHomes()

const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' })
const KEY = privateKey.export({ type: 'pkcs8', format: 'pem' })
const checks = (...that) => JSON.stringify([{ hosts: 'all', gather_facts: false, tasks: [{ assert: { that } }] }])

test('no planted secret gets out, wherever and however it is written', async () => {
  const workspace = await siteOf(
    {
      'site/hosts': [
        'web1 ansible_password="Planted one!" ansible_become_pass=PLANTED2',
        '[all:vars]',
        'oreg_auth_password=planted three words',
        '#oreg_auth_password=planted-old-4',
        "openshift_master_htpasswd_users={'admin': '$apr1$PLANTED5$abcdefghijklmnopqrstuv', 'dev': 'planted6'}",
        "openshift_master_session_auth_secrets=['planted7planted7']",
        "providers=[{'name': 'ldap', 'bindPassword': 'plan\"ted8', 'url': 'ldap://ldap.example.com'}]",
        'http_proxy=http://me:planted%409@proxy.example.com:3128',
        'copied=PLANTED2',
        'router={"keyfile": "{{ inventory_dir }}/certs/router.key", "store": "{{ inventory_dir }}/certs/all.p12"}',
        'openshift_master_htpasswd_file={{ inventory_dir }}/users.htpasswd',
      ].join('\r\n'),
      'site/group_vars/all.yml': [
        "db_password: 'planted''10' # note",
        'api_token: >-\n  planted11\n  planted12',
        'bind_password: "{{ other }}"',
        'other: planted13',
        '# smtp_password: planted14',
        `auth: ${Buffer.from('me:PLANTED2').toString('base64')}`,
        `ca: |\n${KEY.replace(/^/gm, '  ')}`,
      ].join('\n'),
      'site/certs/router.key': KEY,
      'site/certs/all.p12': 'planted15',
      'site/users.htpasswd': 'admin:planted16\n',
      'tree/.git/config': 'url = https://me:planted17@example.com/x',
      'tree/ansible.log': 'planted18',
      'tree/ansible.log.1': 'planted24',
      'tree/.vault_pass': 'planted19\n',
      'tree/inventory/hosts.bak': '[all:vars]\nrhsub_pass=planted20\n',
      'tree/roles/db/defaults/main.yml': 'root_password: Planted21\n',
      'tree/roles/db/tasks/main.yml': '- command: mysql -pPlanted21\n',
      'facts.json': '{"*": {"ansible_env": {"AWS_SECRET_ACCESS_KEY": "planted22"}}}',
      'run.log':
        'PLAY [all] ***\n\nTASK [Log in] ***\nfatal: [web1]: FAILED! => {"msg": "PLANTED2 is wrong", "token": "planted23"}\n',
    },
    (folder) => ({ facts: [join(folder, 'facts.json')], recordings: [join(folder, 'run.log')] }),
  )
  const planted = ['plant', 'ted8', 'three', btoa('me:PLANTED2'), ...KEY.split('\n').slice(1, -2)]
  expect(leaks(scrubbed(workspace).bundle, planted)).toEqual([])
  expect(leaks(scrubbed(workspace, { keepSecrets: true }).bundle, ['planted6', 'planted17'])).toEqual([
    'planted6 in inventory/0/hosts',
  ])
})

test('a password that is also a word of the playbooks changes only where it is the password', async () => {
  const workspace = await siteOf({
    'site/hosts':
      "web1 ansible_user=root ansible_password=root\n[all:vars]\nvendor=redhat\nhtpasswd_users={'redhat': 'redhat'}\n",
    'site/group_vars/all.yml': 'session_secrets:\n- redhat\nuse_token: true  # yes\nimage: registry.redhat.io/ose\n',
    'tree/site.yml': checks("vendor == 'redhat'", "ansible_user == 'root'", 'use_token'),
  })
  const { bundle } = scrubbed(workspace)
  expect(textsOf(bundle)).toMatchObject({
    'inventory/0/hosts':
      "web1 ansible_user=root ansible_password=xxx1\n[all:vars]\nvendor=redhat\nhtpasswd_users={'redhat': 'xxxxx2'}\n",
    'inventory/0/group_vars/all.yml':
      'session_secrets:\n- xxxxx2\nuse_token: true  # yes\nimage: registry.redhat.io/ose\n',
  })
  expect((await verdictOf(await received(bundle))).outcome).toBe('pass')
})

test('the password "password" leaves the names of variables alone', async () => {
  const { bundle } = scrubbed(await siteOf({ 'site/hosts': 'web1 ansible_password=password\n' }))
  expect(textsOf(bundle)['inventory/0/hosts']).toBe('web1 ansible_password=xxxxxxx1\n')
})

test('a workspace that came in a bundle can be sent on', async () => {
  const hosts = "web1 pin_password=482913\n[all:vars]\nhtpasswd_users={'a': '$apr1$abcdefgh$abcdefghijklmnopqrstuv'}\n"
  const { bundle } = scrubbed(await siteOf({ 'site/hosts': hosts }))
  expect(textsOf(scrubbed(await received(bundle)).bundle)['inventory/0/hosts']).toBe(
    textsOf(bundle)['inventory/0/hosts'],
  )
})

test('stand-ins keep what playbooks check: length, kind, and which secrets are equal', async () => {
  const workspace = await siteOf({
    'site/hosts':
      'web1 a_secret=Tr0ub4dor3Tr0ub4 b_secret=Tr0ub4dor3Tr0ub4 c_secret=Another1Another1 pin_password=482913 cut_password=ab1de2#f\n',
    'tree/site.yml': checks(
      'a_secret | length == 16',
      'a_secret == b_secret',
      'a_secret != c_secret',
      'pin_password is number',
      'cut_password | length == 6',
    ),
  })
  const { bundle } = scrubbed(workspace)
  expect(leaks(bundle, ['Tr0ub', 'Another', '482913', 'ab1de2'])).toEqual([])
  expect((await verdictOf(await received(bundle))).outcome).toBe('pass')
})

test('an inventory that Ansible refuses can be sent, without its secrets', async () => {
  const { bundle } = scrubbed(await siteOf({ 'site/hosts': '[all:vars\noreg_auth_password=planted1\n' }))
  expect(textsOf(bundle)['inventory/0/hosts']).toBe('[all:vars\noreg_auth_password=xxxxxxx1\n')
})

test('a vault is sent as stand-ins where its password is given, and otherwise as one that nothing opens', async ({
  skip,
}) => {
  const script =
    'ansible-vault encrypt --vault-password-file word vars >&2 && ansible-vault encrypt_string --vault-password-file word planted2 -n inline && cat vars >&3'
  const cwd = writeTree({ word: 'vault-word', vars: 'plain: planted1\nworkers: 3\n' })
  const { status, output } = spawnSync('sh', ['-c', script], {
    cwd,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  })
  skip(status !== 0, 'ansible-vault is not installed')
  const workspace = await siteOf({
    'site/hosts': 'web1\n',
    'site/group_vars/all.yml': `${output[1]}\nafter: 1\n`,
    'site/host_vars/web1.yml': output[3],
    'tree/site.yml': checks('plain | length == 8', 'inline | length == 8', 'after == 1'),
  })
  const cipher = `${output[1]}\n${output[3]}`.match(/[0-9a-f]{80}/g)
  for (const vaultPasswords of [['vault-word'], []]) {
    const { bundle } = scrubbed(workspace, { vaultPasswords })
    expect(leaks(bundle, ['planted', 'vault-word', ...cipher])).toEqual([])
    const { failure, assumptions, unsupported } = await verdictOf(await received(bundle))
    expect([failure, /vault|encrypted/i.test(JSON.stringify([assumptions, unsupported]))]).toEqual([
      undefined,
      vaultPasswords.length === 0,
    ])
  }
})

test('a stand-in is as long as its secret, and has none of its letters', () => {
  const secrets = fc.stringMatching(/^[a-wA-Z#'":@!= -]{1,40}$/)
  fc.assert(
    fc.property(secrets, fc.nat(999), (secret, serial) => {
      expect(standIn(secret, serial)).toHaveLength(secret.length)
      expect(standIn(secret, serial)).not.toMatch(/[a-wA-Z]/)
    }),
    { seed: 1 },
  )
})
