import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import source from '../../recorder/phasecast_recorder.py?raw'
import { writeAtomically } from './store/write-atomically'

export const RECORDER_SOURCE: string = source
export const RECORDER_FILE = 'phasecast_recorder.py'

const DEFAULT_FOLDERS = '~/.ansible/plugins/callback:/usr/share/ansible/plugins/callback'

/** Writes the recorder into a folder that holds no other Python, and gives its path. */
export function installRecorder(folder: string): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  const path = join(folder, RECORDER_FILE)
  writeAtomically(path, RECORDER_SOURCE, 0o644)
  return path
}

/** The folders that Ansible would search for callback plugins, which ANSIBLE_CALLBACK_PLUGINS replaces. */
function callbackFolders(environment: NodeJS.ProcessEnv, workingFolder: string): string {
  if (environment.ANSIBLE_CALLBACK_PLUGINS) return environment.ANSIBLE_CALLBACK_PLUGINS
  const named = environment.ANSIBLE_CONFIG && resolve(workingFolder, environment.ANSIBLE_CONFIG)
  const config = [
    ...(named ? [join(named, 'ansible.cfg'), named] : []),
    join(workingFolder, 'ansible.cfg'),
    join(environment.HOME ?? homedir(), '.ansible.cfg'),
    '/etc/ansible/ansible.cfg',
  ].find((path) => existsSync(path))
  const folders = config && /^callback_plugins[ \t]*[=:][ \t]*(.*?)(?:\s+;.*)?\s*$/m.exec(readFileSync(config, 'utf8'))
  if (!config || !folders?.[1]) return DEFAULT_FOLDERS
  return folders[1]
    .split(':')
    .map((folder) => (/^[~$]/.test(folder) ? folder : resolve(dirname(config), folder)))
    .join(':')
}

/** What to add to ansible-playbook's environment so that it records, and keeps its own callback plugins. */
export function recorderEnvironment(run: {
  /** Where `installRecorder` put it. */
  readonly recorderFolder: string
  readonly recording: string
  readonly workingFolder: string
  readonly environment: NodeJS.ProcessEnv
}): Record<string, string> {
  return {
    ANSIBLE_CALLBACK_PLUGINS: `${resolve(run.recorderFolder)}:${callbackFolders(run.environment, run.workingFolder)}`,
    PHASECAST_RECORDING: resolve(run.recording),
  }
}

/**
 * The same for a control host elsewhere, where only Ansible can say what its configuration is. It defines the POSIX
 * shell function `enable_recorder FOLDER RECORDING`, to call from the folder that ansible-playbook starts in.
 */
export const RECORDER_SHELL = String.raw`enable_recorder() {
  own=$ANSIBLE_CALLBACK_PLUGINS
  if [ -z "$own" ] && grep -qs '^callback_plugins' "$ANSIBLE_CONFIG" "$ANSIBLE_CONFIG/ansible.cfg" ansible.cfg \
    "$HOME/.ansible.cfg" /etc/ansible/ansible.cfg; then
    own=$(ansible-config dump 2>/dev/null </dev/null |
      sed -n 's/^.*DEFAULT_CALLBACK_PLUGIN_PATH(.*) = \[\(.*\)\].*$/\1/p' | sed "s/u\{0,1\}'\([^']*\)'/\1/g; s/, /:/g")
  fi
  [ -n "$own" ] || own='${DEFAULT_FOLDERS}'
  ANSIBLE_CALLBACK_PLUGINS=$1:$own PHASECAST_RECORDING=$2
  export ANSIBLE_CALLBACK_PLUGINS PHASECAST_RECORDING
}`
