import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer as createHttp, type RequestListener, type Server } from 'node:http'
import { createServer as createHttps } from 'node:https'
import type { AddressInfo } from 'node:net'
import { dirname, join } from 'node:path'

export const PASSWORD = 'hunter2 "secret"'

const DOCKER_INFO = {
  Driver: 'devicemapper',
  DriverStatus: [['Data loop file', '/dev/loop0']],
  HttpProxy: 'http://me:hunter2@proxy',
}

/** They come first on the PATH, so that the survey asks nothing of this machine's own services. */
const PROGRAMS = {
  systemctl: 'case $1 in show) echo ActiveState=inactive ;; esac',
  docker: `echo '${JSON.stringify(DOCKER_INFO)}'`,
  getent: 'case $2 in phasecast.*) exit 2 ;; *) echo "192.0.2.10 STREAM $2" ;; esac',
  rpm: 'echo "system-release(releasever) = 7Server"',
  vgs: 'case $3 in vg_name,vg_free) echo "  docker-vg 12.00g" ;; esac',
  'no-ssh': 'exit 255',
}

async function listening(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return `127.0.0.1:${(server.address() as AddressInfo).port}`
}

/**
 * A tree and an inventory in `folder`, whose hosts are this machine, with a registry and a repository on loopback.
 * `one` and `two` trust the registry, `wary` does not, and `down` cannot be reached.
 */
export async function pretendSite(folder: string, password = PASSWORD) {
  const write = (path: string, text: string | Buffer) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), text)
    return join(folder, path)
  }
  for (const [name, script] of Object.entries(PROGRAMS))
    chmodSync(write(`bin/${name}`, `#!/bin/sh\n${script}\n`), 0o755)
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(folder, name)) as [string, string]
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=registry -addext subjectAltName=IP:127.0.0.1'
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' })

  const logins: string[] = []
  const answer: RequestListener = ({ url = '', headers: { authorization, host } }, response) => {
    if (authorization) logins.push(Buffer.from(authorization.slice('Basic '.length), 'base64').toString())
    const isRight = url.startsWith('/token?') && logins.at(-1) === `puller:${PASSWORD}`
    response
      .writeHead(isRight ? 200 : 401, { 'WWW-Authenticate': `Bearer realm="https://${host}/token",service="r"` })
      .end()
  }
  const servers = [
    createHttps({ key: readFileSync(key), cert: readFileSync(cert) }, answer),
    createHttp(({ url }, response) => response.writeHead(url === '/7Server/repodata/repomd.xml' ? 200 : 404).end()),
  ]
  const [registry, repository] = await Promise.all(servers.map(listening))
  write(`certs/${registry}/ca.crt`, readFileSync(cert))
  const repositories = {
    base: '$releasever',
    gone: 'gone',
    off: 'gone\nenabled=0',
    spare: 'gone\nskip_if_unavailable=1',
  }
  write(
    'etc/yum.repos.d/site.repo',
    Object.entries(repositories)
      .map(([name, rest]) => `[${name}]\nbaseurl=http://${repository}/${rest}\n`)
      .join(''),
  )
  write('tree/ansible.cfg', `[defaults]\nfact_caching = jsonfile\nfact_caching_connection = ${folder}/fact-cache\n`)
  const playbook = write(
    'tree/site.yml',
    `
- hosts: masters
  tasks:
    - { command: systemctl show NetworkManager, register: shown }
    - { name: NetworkManager runs, assert: { that: "'ActiveState=active' in shown.stdout" } }
`,
  )
  write(
    'inventory/group_vars/all.json',
    JSON.stringify({
      ...{
        oreg_url: `${registry}/openshift3/ose-\${component}:\${version}`,
        oreg_auth_user: 'puller',
        oreg_auth_password: password,
      },
      ...{
        openshift_master_cluster_hostname: 'api.example.com',
        openshift_master_default_subdomain: 'apps.example.com',
      },
      ...{ phasecast_survey_yum_folder: `${folder}/etc`, phasecast_survey_certificates: `${folder}/certs` },
    }),
  )
  const hosts = write(
    'inventory/hosts',
    `down ansible_connection=ssh ansible_ssh_executable="${folder}/bin/no-ssh"
[masters]
one
[nodes]
one
two
wary phasecast_survey_certificates=/nowhere
[nodes:vars]
ansible_connection=local
ansible_python_interpreter="{{ ansible_playbook_python }}"
`,
  )
  const env = {
    PATH: `${folder}/bin:${process.env.PATH}`,
    PYTHONDONTWRITEBYTECODE: '1',
    API_TOKEN: 'hunter2',
    no_proxy: '*',
  }
  return { playbook, hosts, env, registry: registry!, logins, stop: () => servers.forEach((server) => server.close()) }
}
