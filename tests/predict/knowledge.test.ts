import { expect, test } from 'vitest'
import { runQuery } from '../../simulator/queries'
import { simulateTree } from '../support/simulate'

const TREE = {
  hosts: '[web]\na\nb http_port=8080\nc\n[web:vars]\nhttp_port=80\ndb_password=planted-secret\n',
  'inventory/hosts.example': '# The port to listen on.\n#http_port=80\n#http_port=443\n\n#tls_mode=edge\n',
  'roles/r/defaults/main.yml': 'http_port: 8000\nl_url: "http://x:{{ http_port }}"\n',
  'roles/r/tasks/main.yml': `- { name: Show the address, debug: { msg: "{{ l_url }}" } }
- { name: Unrelated, debug: { msg: "{{ groups.cache | default([]) }} {{ db_password }}" } }`,
  'site.yml': '- { hosts: web, gather_facts: false, roles: [r] }',
}

test("hover gives each host's value, the winner, what it overrode, the default, the comment and the readers", async () => {
  expect(await runQuery(await simulateTree(TREE), 'variable', { name: 'http_port' })).toMatchObject({
    holdings: [
      { value: '80', hosts: ['a', 'c'], winner: { label: '[web]', span: { line: 6 } }, overridden: [] },
      {
        value: '8080',
        hosts: ['b'],
        winner: { label: 'the host', span: { line: 3 } },
        overridden: [{ label: '[web]', value: '80' }],
      },
    ],
    defaults: [{ label: 'r', value: '8000' }],
    example: { comment: 'The port to listen on.', values: ['80', '443'] },
    readers: [{ span: { line: 1 } }],
  })
})

test('hover keeps a secret', async () => {
  const answer = await runQuery(await simulateTree(TREE), 'variable', { name: 'db_password' })
  expect(answer.holdings).toHaveLength(1)
  expect(JSON.stringify(answer)).not.toContain('planted')
})

test("completion offers the tree's public variables and the groups that it looks for", async () => {
  const { variables, groups } = await runQuery(await simulateTree(TREE), 'completions', undefined)
  expect(variables).toContainEqual({ name: 'tls_mode', values: ['edge'] })
  expect(variables.map(({ name }) => name)).not.toContain('l_url')
  expect(groups).toContain('cache')
})
