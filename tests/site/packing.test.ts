import { spawnSync } from 'node:child_process'
import { chmodSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parseImage, type PackingList } from '../../simulator/openshift/packing'
import { packingFiles } from '../../simulator/openshift/packing/exports'
import { runQuery } from '../../simulator/queries'
import { ImageList } from '../../simulator/world'
import { DEPLOY, FIXTURES } from '../support/lab'
import { simulate, writeTree } from '../support/simulate'
import { DISCONNECTED, MIRROR, simulateSite } from './installer'

const own = (name: string, tag = 'v3.11.98') => `${MIRROR}/ocp/${name}:${tag}`
const find = ({ images }: PackingList, part: string) => images.find(({ reference }) => reference.includes(part))
const packingOf = async (...args: Parameters<typeof simulateSite>) => (await simulateSite(...args)).packing()

describe('the list', () => {
  test('has each image under the first phase that needs it, however the installer names it', async () => {
    const { images } = await packingOf(DISCONNECTED)
    expect(images.map(({ phase, need, reference }) => `${phase} ${need} ${reference}`).sort()).toEqual(
      [
        `node install ${own('ose-node')}`,
        `node install ${own('ose-pod')}`,
        `master install ${MIRROR}/rhel7/etcd:3.2.32`,
        `master later ${own('ose-docker-builder')}`,
        `master later ${own('ose-recycler')}`,
        `hosted install ${own('ose-deployer')}`,
        `hosted install ${own('ose-haproxy-router')}`,
        `hosted install ${own('ose-sdn')}`,
        'hosted install docker.io/cockpit/kubernetes:latest',
        `monitoring install ${own('ose-operator')}`,
        `monitoring install ${own('grafana')}`,
        `monitoring install ${own('oauth-proxy', 'v1.1.0')}`,
      ].sort(),
    )
  })

  test('gives hosts, sources and names in the mirror, and marks what does not come from it', async () => {
    const list = await packingOf(DISCONNECTED)
    expect(find(list, 'etcd')).toMatchObject({
      source: 'registry.redhat.io/rhel7/etcd:3.2.32',
      uses: [{ hosts: ['master.example.com'] }],
    })
    expect(find(list, 'grafana')).toMatchObject({
      source: 'registry.redhat.io/openshift3/grafana:v3.11.98',
      escapes: false,
    })
    expect(find(list, 'ose-sdn')?.uses[0]?.hosts).toEqual(['master.example.com', 'node1.example.com'])
    expect(find(list, 'cockpit')).toMatchObject({ mirror: `${MIRROR}/cockpit/kubernetes:latest`, escapes: true })
  })

  test('has the packages of the prerequisites too, and only the addresses outside the site', async () => {
    const { packages, addresses } = await packingOf(DISCONNECTED)
    expect(packages.map(({ phase, request }) => `${phase} ${request}`)).toEqual([
      ...['prerequisites docker', 'prerequisites skopeo', 'node atomic-openshift-node-3.11.98'],
      ...['node dnsmasq', 'node conntrack-tools', 'node logrotate'],
    ])
    expect(addresses.map(({ address }) => address)).toEqual([
      ...['http://repo.example.org/on/', 'registry.redhat.io', 'https://files.example.org/extra', 'docker.io'],
    ])
  })

  test("has the examples' images only on request", async () => {
    const site = await simulateSite(DISCONNECTED)
    expect(find(await site.packing(), 'ruby')).toBeUndefined()
    expect(find(await site.packing(true), 'ruby')).toMatchObject({ need: 'example', phase: 'master' })
  })

  test('says which tags it cannot tell, and takes the build from the list of packages', async () => {
    const loose = `oreg_url=${MIRROR}/ocp/ose-\${component}:\${version}`
    const list = await packingOf(loose)
    expect(find(list, 'ose-pod')).toMatchObject({ reference: own('ose-pod', 'v3.11'), guessedTag: true })
    expect(list.unknown.join()).toMatch(/openshift_pkg_version.*monitoring operator.*dependencies/)
    const listed = await packingOf(loose, { packages: 'atomic-openshift-3.11.117-1.el7.x86_64.rpm' })
    expect(find(listed, 'ose-pod')).toMatchObject({ reference: own('ose-pod', 'v3.11.117'), guessedTag: false })
  })

  test('holds no password, and is not spoiled by one that is part of a name', async () => {
    expect(JSON.stringify(await packingOf(`${DISCONNECTED}\noreg_auth_password=hunter2secret`))).not.toContain(
      'hunter2',
    )
    expect(find(await packingOf(`${DISCONNECTED}\noreg_auth_password=redhat`), 'etcd')?.source).toContain(
      'registry.redhat.io',
    )
  })

  test("covers the lab's optional components", async () => {
    const simulation = await simulate({ playbook: DEPLOY, inventories: [join(FIXTURES, 'inventories/ha/hosts')] })
    expect(find(await runQuery(simulation, 'packing', {}), 'hawkular')).toMatchObject({
      phase: 'metrics',
      source: 'docker.io/openshift/origin-metrics-hawkular-metrics:v3.11',
    })
  })
})

describe("against the mirror's lists", () => {
  const exported = async () => packingFiles(await packingOf(DISCONNECTED))
  const idsOf = ({ findings }) => findings.map(({ id }) => id).filter((id) => id.endsWith('-missing'))

  test('a mirror that has what was listed lacks nothing', async () => {
    const files = await exported()
    const site = await simulateSite(DISCONNECTED, {
      images: files['needed-images.txt'],
      packages: files['needed-packages.txt'],
    })
    expect(idsOf(site)).toEqual([])
    expect(await site.packing()).not.toHaveProperty('firstLack')
  })

  test('an image that no task asks for is missed in its own phase, and one for later stops nothing', async () => {
    const images = (await exported())['needed-images.txt']!.replace(/.*(grafana|docker-builder).*\n/g, '')
    const site = await simulateSite(DISCONNECTED, { images })
    expect(site.verdict.failure).toBeUndefined()
    expect(site.findings).toContainEqual(expect.objectContaining({ id: 'image-missing', phase: 'monitoring' }))
    expect((await site.packing()).firstLack).toEqual({ phase: 'monitoring', names: [own('grafana')] })
  })

  test('a package whose task may fail is still missed, and a failing task hides none of its others', async () => {
    const packages = (await exported())['needed-packages.txt']!
    const quiet = await simulateSite(DISCONNECTED, { packages: packages.replace('logrotate', '') })
    expect(quiet.findings).toContainEqual(expect.objectContaining({ id: 'package-missing', phase: 'node' }))
    const { firstLack } = await packingOf(DISCONNECTED, { packages: packages.replace(/dnsmasq|conntrack-tools/g, '') })
    expect(firstLack).toEqual({ phase: 'node', names: ['dnsmasq', 'conntrack-tools'] })
  })

  test('the output of "docker images" and a script of pulls are lists too', () => {
    const list = new ImageList(
      'REPOSITORY  TAG  IMAGE ID\r\nm:5000/a/b   v1   0a1b  2 days ago\r\ndocker pull quay.io/c/d:v2\r\n',
    )
    expect(['m:5000/a/b:v1', 'quay.io/c/d:v2', 'm:5000/a/b'].map((image) => list.has(image))).toEqual([
      true,
      true,
      false,
    ])
  })
})

describe.skipIf(process.platform === 'win32')('the scripts', () => {
  function run(files: Record<string, string>, script: string, env = {}) {
    const skopeo = '#!/bin/sh\nprintf "%s|" "$@" >>calls; echo >>calls\ncase "$*" in *etcd*) exit 1 ;; esac\n'
    const folder = writeTree({ ...files, 'bin/skopeo': skopeo, calls: '' })
    chmodSync(join(folder, 'bin/skopeo'), 0o755)
    const { status, stderr } = spawnSync('sh', [script, "my 'disk'", '--insecure-policy'], {
      ...{ cwd: folder, encoding: 'utf8' },
      env: { PATH: `${folder}/bin:${process.env.PATH}`, ...env },
    })
    return { status, stderr, folder, calls: readFileSync(join(folder, 'calls'), 'utf8').split('\n').filter(Boolean) }
  }

  test('save from each source and load under the name that the install asks for, past one that fails', async () => {
    const files = packingFiles(await packingOf(DISCONNECTED))
    const kept = "dir:my 'disk'/registry.redhat.io+openshift3+ose-pod=v3.11.98"
    const [saved, loaded] = [run(files, 'save-images.sh'), run(files, 'load-images.sh')]
    expect(saved.calls).toContain(
      `copy|--insecure-policy|docker://registry.redhat.io/openshift3/ose-pod:v3.11.98|${kept}|`,
    )
    expect(loaded.calls).toContain(`copy|--insecure-policy|${kept}|docker://${own('ose-pod')}|`)
    expect(saved).toMatchObject({ status: 1, stderr: expect.stringContaining('FAILED: registry.redhat.io/rhel7/etcd') })
    expect(saved.calls).toHaveLength(12)
  })

  test('ask for the registry where the inventory names none', async () => {
    const files = packingFiles(await packingOf(''))
    expect(run(files, 'load-images.sh')).toMatchObject({ calls: [], stderr: expect.stringContaining('MIRROR') })
    expect(run(files, 'load-images.sh', { MIRROR: 'm:5000' }).calls.join()).toContain(
      'docker://m:5000/openshift3/ose-node:v3.11|',
    )
  })

  test('leave out what is no reference, and run none of it', async () => {
    const list = await packingOf(`${DISCONNECTED}\nrouter_image=a/b;touch pwned`)
    const { calls, folder } = run(packingFiles(list), 'save-images.sh')
    expect(calls.join()).not.toContain('pwned')
    expect(existsSync(join(folder, 'pwned'))).toBe(false)
    expect(list.unknown.join()).toContain('a/b;touch pwned')
  })
})

test('whatever parses as a reference has only characters that mean nothing to a shell', () => {
  const text = fc.string({ unit: fc.constantFrom(..."ab0/:._-@ $;\n'A"), maxLength: 12 })
  fc.assert(
    fc.property(text, (reference) => !parseImage(reference) || /^\w[\w./:-]*$/.test(reference)),
    { seed: 1, numRuns: 3000 },
  )
})
