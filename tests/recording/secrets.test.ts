import { execFileSync } from 'node:child_process'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { isSecretName, Masker } from '../../simulator/base/secrets'
import { maskJson, secretsIn } from '../../simulator/recording'
import { RECORDER_FOLDER } from './support'

const SECRET_NAMES = `oreg_auth_password ansible_become_pass ansible_ssh_pass bindPassword clientSecret rhsub_pass
  openshift_master_htpasswd_users openshift_hosted_registry_storage_s3_secretkey aws_access_key_id client-key-data
  heketi_admin_key vault_password_prod API_TOKEN auth storage_azure_blob_accountkey rhsub_ak vsphere_pasword
  nsx_api_passsword db_passwrod storepass rootpw`.split(/\s+/)
const PLAIN_NAMES = `oreg_auth_user openshift_master_htpasswd_file secretName keyfile key bypass passthrough PWD
  update_password token_max_seconds ssh_public_key ansible_ssh_private_key_file tokenizer author`.split(/\s+/)

const base64 = (text: string) => Buffer.from(text).toString('base64')
const KNOWN = ['s3 "cr3t"/é', 'abcd', 'q', "it's a\\b🔑", 'first-line\nsecond-line\n', '987654', '7443']
const KEY = '-----BEGIN EC PRIVATE KEY-----\nMHcCAQ+x\n-----END EC PRIVATE KEY-----'
const MASKED = [
  ['say s3 "cr3t"/é now', 'say ******** now'],
  ['{"a": "s3 \\"cr3t\\"/é"} s3%20%22cr3t%22%2F%C3%A9', '{"a": "********"} ********'],
  ['s3%20%22cr3t%22/%C3%A9 s3+%22cr3t%22%2F%C3%A9', '******** ********'],
  [String.raw`[u's3 "cr3t"/\xe9', 's3 "cr3t"/\xc3\xa9'] s3 \\\"cr3t\\\"/\\u00e9`, "[u'********', '********'] ********"],
  [
    String.raw`it\'s a\\b\U0001f511 it''s a\b🔑 it'"'"'s a\b\ud83d\udd11 it'\''s a\b🔑`,
    '******** ******** ******** ********',
  ],
  ['a: s3\n    "cr3t"/é', 'a: ********'],
  ['a: |\n  first-line\n  second-line', 'a: |\n  ********'],
  ['(item=second-line)', '(item=********)'],
  ['http://ops:p/ss@proxy:3128/x ops:x1@proxy:3128', 'http://ops:********@proxy:3128/x ops:********@proxy:3128'],
  ['https://0123456789abcdef0123@git/x', 'https://********@git/x'],
  ['https://hooks.slack.com/services/T0/B0/x1', 'https://hooks.slack.com/services/********'],
  ["curl -H 'X-Auth-Token: 12345678' x", "curl -H 'X-Auth-Token: ********' x"],
  ['<password>x1</password>', '<password>********</password>'],
  ['echo ann:x1 | chpasswd', 'echo ann:******** | chpasswd'],
  ['htpasswd -c -b /etc/users ann x1', 'htpasswd -c -b /etc/users ann ********'],
  ['mysql -uroot -px1 && ldapsearch -D cn=a -w x2', 'mysql -uroot -p******** && ldapsearch -D cn=a -w ********'],
  [
    'keytool -storepass x1; openssl rsa -passin pass:x2',
    'keytool -storepass ******** openssl rsa -passin pass:********',
  ],
  ['abcd abcde q', '******** abcde q'],
  ['q', '********'],
  [`auth ${base64('operator:abcd')}`, 'auth ********'],
  [base64(`${'-'.repeat(55)}first-line`).replace(/.{76}/, '$&\n'), '********'],
  [KEY, '-----BEGIN EC PRIVATE KEY-----********-----END EC PRIVATE KEY-----'],
  [base64(KEY), '********'],
  ['ann:$apr1$Zx81$Qk9wq8PoeU.hd0/ bob:{SHA}W6ph5Mm5Pz8GgiULbPgzG37mj9g=', 'ann:******** bob:********'],
  ['eyJhbGciOiJSUzI1NiJ9.eyJzdWIiOiJvcHMifQ.c2ln', '********'],
  ['http://ops:p@ss@proxy:3128/x', 'http://ops:********@proxy:3128/x'],
  ["oc login -u ops -p 'two words' https://api", 'oc login -u ops -p ******** https://api'],
  ['skopeo inspect --creds=ops:x1 --token x2 -v', 'skopeo inspect --creds=******** --token ******** -v'],
  ["{u'bindPassword': u'x1', u'url': u'ldap://a'}", "{u'bindPassword': u'********', u'url': u'ldap://a'}"],
  ['user: ops\n  password: two words\nport: 1', 'user: ops\n  password: ********\nport: 1'],
  ['{‘bindPassword’: ‘two words’} token=“x 1”', '{‘bindPassword’: ‘********’} token=“********”'],
  ['{"secret" : "a\\"b", "token": "never closed}', '{"secret" : "********", "token": "********'],
  ['Authorization: Bearer abcdefgh.123', 'Authorization: ********'],
]
const UNTOUCHED = [
  'unable to retrieve auth token: invalid username/password',
  'mkdir -p /etc/origin; tool --signer-key=/etc/origin/ca.key --use-token=true',
  'password: "{{ from_vault }}"',
  'docker://registry:5000/a/b:v1@sha256:12ab b:v1@sha256:1234ab https://git:8443/~ann@home',
  'htpasswd -D /etc/users ann && mysql -p db',
  base64('plain words, and nothing more'),
]
const STRUCTURED = {
  env: [
    { name: 'DB_PASSWORD', value: 'x1' },
    { name: 'DB_HOST', value: 'db' },
  ],
  object: { kind: 'Secret', data: { anything: 'x2' } },
  pull_secrets: [{ name: 'builder', body: 'x3' }],
  pin_password: 1234,
  use_password: true,
  numbers: [987654, 19876540, 7443],
  cmd: ['oc', 'login', '--token', 'x6'],
  slurped: { source: '/etc/tls.key', encoding: 'base64', content: 'x4' },
}

test('names of secrets are told from names about them', () => {
  expect(SECRET_NAMES.filter((name) => !isSecretName(name))).toEqual([])
  expect(PLAIN_NAMES.filter(isSecretName)).toEqual([])
})

describe('the masker', () => {
  test.for(MASKED)('hides the secret in %j', ([text, masked]) => expect(new Masker(KNOWN).text(text)).toBe(masked))
  test.for(UNTOUCHED)('leaves %j alone', (text) => expect(new Masker(KNOWN).text(text)).toBe(text))
})

test("a command's words are masked as the line that they make", () => {
  expect(maskJson(new Masker(), STRUCTURED).cmd).toEqual(['oc', 'login', '--token', '********'])
})

test('a long password of digits is masked where it is a number too', () => {
  expect(maskJson(new Masker(KNOWN), STRUCTURED).numbers).toEqual(['********', 19876540, 7443])
})

test('secrets are found by name, by their neighbours, and through the templates that use them', () => {
  const variables = {
    ...STRUCTURED,
    db_password: '{{ first }}',
    first: '{{ second | trim }}',
    second: 'x5',
    tls_key: '/etc/tls.key',
  }
  expect(secretsIn([variables])).toEqual(['x1', 'x2', 'x3', '1234', 'x4', 'x5'])
})

const IN_PYTHON = `
import json, sys, types
for name in ('ansible', 'ansible.plugins', 'ansible.plugins.callback', 'ansible.release'):
    sys.modules[name] = types.ModuleType(name)
    sys.modules[name].CallbackBase, sys.modules[name].__version__ = object, ''
from phasecast_recorder import Redactor
known, values = json.load(sys.stdin)
redactor = Redactor()
redactor.learn(known, True)
json.dump(redactor.masked(values), sys.stdout)
`

test("the recorder's copy of the rules gives the same answers", () => {
  const texts = [...MASKED.map(([text]) => text), ...UNTOUCHED]
  const pieces = [
    ...texts.flatMap((text) => text.split(/(?=[ =:\n])/)),
    ...SECRET_NAMES,
    ...PLAIN_NAMES,
    ...' =:"\'\n_-',
  ]
  const jumble = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => parts.join(''))
  const jumbles = fc.sample(jumble, { seed: 1, numRuns: 3000 })
  const values = [STRUCTURED, ...texts, ...jumbles, ...jumbles.map((name) => ({ [name]: 'value' }))]
  const input = JSON.stringify([KNOWN, values])
  const python = JSON.parse(String(execFileSync('python3', ['-B', '-c', IN_PYTHON], { cwd: RECORDER_FOLDER, input })))
  maskJson(new Masker(KNOWN), values).forEach((masked, at) =>
    expect(python[at], JSON.stringify(values[at])).toEqual(masked),
  )
})

test('a very long secret is masked, and a near miss of it ends', () => {
  const secret = JSON.stringify(Array.from({ length: 500 }, (_, at) => ({ at, inner: JSON.stringify({ c: '中文' }) })))
  const masker = new Masker([secret])
  expect(masker.text(JSON.stringify(secret))).toMatch(/^"\*+"$/)
  expect(masker.text(JSON.stringify(secret.slice(0, 990)))).toContain('inner')
})
