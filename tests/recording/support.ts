import { execFile } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseRecordings } from '../../simulator/recording'

export const RECORDER_FOLDER = join(import.meta.dirname, '../../recorder')

/** Hosts that are this machine. The simulator takes them for the control host, and runs nothing on it. */
export const LOCAL = 'ansible_connection=local ansible_python_interpreter="{{ ansible_playbook_python }}"'

/** Runs the `ansible-playbook` on PATH in a folder, and gives what it printed. */
export function ansible(folder: string, args: readonly string[], environment: Record<string, string> = {}) {
  const env = { ...process.env, ANSIBLE_RETRY_FILES_ENABLED: 'false', ...environment }
  const command = ['-c', 'exec ansible-playbook -i hosts site.yml "$@" 2>&1 </dev/null', 'sh', ...args]
  return new Promise<string>((resolve) =>
    execFile('sh', command, { cwd: folder, env }, (_error, stdout) => resolve(stdout)),
  )
}

export const recorderOn = (file: string) => ({ ANSIBLE_CALLBACK_PLUGINS: RECORDER_FOLDER, PHASECAST_RECORDING: file })

export async function record(folder: string, args: readonly string[] = [], environment: Record<string, string> = {}) {
  const file = join(folder, 'run.jsonl')
  const output = await ansible(folder, args, { ...recorderOn(file), ...environment })
  const bytes = readFileSync(file)
  return { file, output, text: bytes.toString(), recording: parseRecordings(bytes, file).at(-1) }
}

export const readLog = (text: string | Uint8Array) => parseRecordings(Buffer.from(text), 'run.log')

/** Each task with its hosts' statuses, as `name: web1 ok, web2 skipped`. */
export const statusesOf = (recording) =>
  recording.tasks.map(({ name, results }) => {
    const statuses = [...results.values()].map(({ host, status }) => `${host} ${status}`)
    return `${name}: ${statuses.sort().join(', ')}`
  })

/** A playbook with one of each thing that Ansible reports, in words that every version from 2.4 takes. */
export const TOUR = {
  'ansible.cfg': '',
  hosts: `[web]\nweb1 ${LOCAL}\nweb2 ${LOCAL}\n[web:vars]\nport=80\n`,
  'roles/web/tasks/main.yml': '- name: Include\n  include_tasks: more.yml\n',
  'roles/web/tasks/more.yml': '- name: Greet\n  command: echo "hello {{ port }}"\n  notify: Reload\n',
  'roles/web/handlers/main.yml': '- name: Reload\n  debug: {msg: reloaded}\n',
  'site.yml': `
- name: First
  hosts: web
  gather_facts: false
  roles: [web]
- name: Second
  hosts: web
  gather_facts: false
  tasks:
    - name: Loop
      debug: {msg: "{{ item }}"}
      with_items: [a, b]
      when: item == 'a' and inventory_hostname == 'web1'
    - name: Ignore
      fail: {msg: never mind}
      ignore_errors: true
    - block:
        - name: Stumble
          fail: {msg: caught}
      rescue:
        - name: Recover
          debug: {msg: fine}
- name: Third
  hosts: web
  gather_facts: false
  tasks:
    - name: Wait
      command: sh -c "echo not yet >&2; exit 3"
      register: waited
      until: waited.rc == 0
      retries: 2
      delay: 0
      when: inventory_hostname == 'web2'
`,
}

export const TOUR_STATUSES = [
  'Include: web1 ok, web2 ok',
  'Greet: web1 ok, web2 ok',
  'Reload: web1 ok, web2 ok',
  'Loop: web1 ok, web2 skipped',
  'Ignore: web1 ignored, web2 ignored',
  'Stumble: web1 rescued, web2 rescued',
  'Recover: web1 ok, web2 ok',
  'Wait: web1 skipped, web2 failed',
]
