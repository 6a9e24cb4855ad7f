import { symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { diskFiles } from '../../electron/service/disk-files'
import { Vocabulary } from '../../simulator/explain/vocabulary'
import { writeTree } from '../support/simulate'

const TREE = {
  'roles/web/defaults/main.yml': 'web_port: 80\n# web_old_port: 8080\n',
  'roles/web/templates/site.conf.j2': 'listen {{ web_port }}\nroot {{ web_root | default("/srv") }}\n',
  'roles/web/action_plugins/volume.py': "for name in ['web_storage']:\n    size = task_vars.get(name + '_size')\n",
  'roles/web/files/page.yml': 'copied_only: 1\n',
  'inventory/example.yml': 'example_only: 1\n',
}

test('a tree reads the names in its defaults, templates and plugins, and those that it joins from pieces', () => {
  const vocabulary = new Vocabulary(diskFiles, writeTree(TREE))
  const names = ['web_port', 'web_root', 'web_storage_size', 'web_old_port', 'copied_only', 'example_only', 'web_size']
  expect(names.filter((name) => vocabulary.has(name))).toEqual(['web_port', 'web_root', 'web_storage_size'])
  expect([...vocabulary.variables].sort()).toEqual(['web_port', 'web_root'])
  expect(vocabulary.mentions('web_root')).toMatchObject([{ line: 2, column: 9 }])
})

test('an edit of the tree is seen by the next vocabulary', () => {
  const root = writeTree(TREE)
  expect(new Vocabulary(diskFiles, root).has('web_root')).toBe(true)
  writeFileSync(join(root, 'roles/web/templates/site.conf.j2'), '{{ web_folder }}\n')
  const vocabulary = new Vocabulary(diskFiles, root)
  expect([vocabulary.has('web_root'), vocabulary.has('web_folder')]).toEqual([false, true])
})

test('a link back up the tree is followed once', () => {
  const root = writeTree(TREE)
  symlinkSync(join(root, 'roles'), join(root, 'roles/web/roles'))
  expect(new Vocabulary(diskFiles, root).mentions('web_root')).toHaveLength(1)
})
