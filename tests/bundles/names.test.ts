import fc from 'fast-check'
import ipaddr from 'ipaddr.js'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { Addresses } from '../../electron/service/bundles/scrub/addresses'
import { leaks, received, scrubbed, siteOf, textsOf, useEmptyHomes, verdictOf } from './support'

useEmptyHomes()

test('hosts, domains and addresses get the same new names everywhere', async () => {
  const facts = {
    ansible_fqdn: 'ocpweb1.leeds.acmebank.co.uk',
    ansible_default_ipv4: { address: '10.44.7.11', macaddress: '52:54:00:ab:cd:ef' },
    ansible_all_ipv6_addresses: ['2001:db8:77aa::5'],
  }
  const that = [
    'ansible_fqdn == inventory_hostname',
    'ansible_default_ipv4.address == ansible_host',
    "short == inventory_hostname.split('.')[0]",
    'groups.web | length == 2',
  ]
  const workspace = await siteOf(
    {
      'site/hosts':
        '[web]\nocpweb[1:2].leeds.acmebank.co.uk\n[db]\n10.44.7.[20:21]\nip-10-44-7-30.ec2.internal\n[all:vars]\n# ask ops@acmebank.co.uk\nmirror=quay.vendorcorp.net:5000/ose\nldap=dc=AcmeBank\nimage=registry.redhat.io/ose:v3.11.0.1\nversion=2.4.3.0\n',
      'site/host_vars/ocpweb1.leeds.acmebank.co.uk.yml': 'ansible_host: 10.44.7.11\nshort: ocpweb1\n',
      'facts.json': JSON.stringify({ [facts.ansible_fqdn]: facts }),
      'tree/site.yml': `# from registry.redhat.io\n${JSON.stringify([{ hosts: facts.ansible_fqdn, tasks: [{ assert: { that } }] }])}`,
      'run.log': `PLAY [x] ***\n\nTASK [Read] ***\nok: [ocpweb2.leeds.acmebank.co.uk] => {"content": "${btoa('server: ocpweb1.leeds.acmebank.co.uk')}"}\n`,
    },
    (folder) => ({ name: 'Acmebank', facts: [join(folder, 'facts.json')], recordings: [join(folder, 'run.log')] }),
  )
  const { bundle, names } = scrubbed(workspace, { replaceNames: true })
  const telling = [
    'acmebank',
    'leeds',
    'ocpweb',
    'vendorcorp',
    '10.44.7',
    '10-44-7',
    'ab:cd:ef',
    '77aa',
    btoa('server: ocpweb1'),
  ]
  expect(leaks(bundle, telling)).toEqual([])
  expect(textsOf(bundle)['inventory/0/hosts']).toContain('image=registry.redhat.io/ose:v3.11.0.1\nversion=2.4.3.0\n')
  expect(new Map(names).get(facts.ansible_fqdn)).toMatch(/^[a-z]{6}1\.[a-z]{5}\.[a-z]{8}\.co\.uk$/)
  expect(await verdictOf(await received(bundle))).toMatchObject({ outcome: 'pass', hostCount: 5, resultCount: 2 })
})

test('a name that no replacement reaches stops the export', async () => {
  const workspace = await siteOf({ 'site/hosts': 'secretproject[a:b]\n' })
  expect(() => scrubbed(workspace, { replaceNames: true })).toThrow('secretprojecta could not be replaced')
})

test('an address lies in a network after the change just as it did before', () => {
  const address = fc
    .tuple(fc.constantFrom('10', '172', '192', '84'), fc.nat(255), fc.nat(255), fc.nat(255))
    .map((parts) => parts.join('.'))
  const inside = (text) =>
    text
      .split(' ')
      .slice(1)
      .map((network) => ipaddr.parse(text.split(' ')[0]).match(ipaddr.parseCIDR(network)))
  fc.assert(
    fc.property(address, address, fc.integer({ min: 8, max: 30 }), (host, other, length) => {
      const networks = [host, other].map((one) => `${ipaddr.IPv4.networkAddressFromCIDR(`${one}/${length}`)}/${length}`)
      const text = [host, ...networks].join(' ')
      const defaults = ' 10.128.0.0/14 172.30.0.0/16 172.17.0.0/16 192.168.0.0/16'
      expect(inside(new Addresses([]).inText(text, false) + defaults)).toEqual(inside(text + defaults))
    }),
    { seed: 1, numRuns: 500 },
  )
})
