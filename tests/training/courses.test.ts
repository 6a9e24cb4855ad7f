import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { dataFolder } from '../../electron/service/store'
import { readCourse } from '../../electron/service/training/course'
import { draftSchema, makeExercise } from '../../electron/service/training/make'
import { training } from '../../electron/service/training/progress'
import { progressReport } from '../../electron/service/training/report'
import { reset } from '../../electron/service/training/session'
import { briefingOf, listCourses } from '../../electron/service/training/views'
import { createWorkspace, workspaceFolder } from '../../electron/service/workspaces'
import { shortcutsIn } from '../../simulator/training/shortcuts'
import { filesHolding } from '../runs/site'
import { copyInventory, DEPLOY, LAB } from '../support/lab'
import { Student, useHome } from './student'

const home = useHome()
const SAMPLES = join(import.meta.dirname, '../samples')
const SAMPLE = join(SAMPLES, 'course-1')

function copyOfSample(name: string): string {
  cpSync(SAMPLE, join(home, name), { recursive: true })
  return join(home, name)
}

describe('a course', () => {
  it('of version 1 opens, with the progress that was kept on it', () => {
    expect(readCourse(SAMPLE).exercises).toMatchObject([{ id: '01-ports', fails: 'etcd', root: LAB }])
    mkdirSync(dataFolder(), { recursive: true })
    cpSync(join(SAMPLES, 'training-1.json'), join(dataFolder(), 'training.json'))
    const [first, moved] = listCourses()
    expect(first!.exercises[0]!.progress).toMatchObject({ attempts: 7, hints: 1 })
    expect(moved!.description).toContain('is not a course')
  })

  it.for([
    ['course.yml', 'version: 1', 'version: 2', 'newer Phasecast'],
    ['01-ports/exercise.yml', 'goal:', 'gaol:', 'Unrecognized key: "gaol"'],
    ['01-ports/exercise.yml', 'fails:', 'tree: ../../elsewhere\nfails:', 'must stay inside'],
  ])('is refused with the reason where %s has %s changed to %j', ([file, from, to, reason]) => {
    const course = copyOfSample(`refused-${reason.length}`)
    writeFileSync(join(course, file), readFileSync(join(course, file), 'utf8').replace(from, to))
    expect(() => readCourse(course)).toThrow(reason)
  })

  it("cannot link to the student's own files", async () => {
    const course = copyOfSample('linked')
    writeFileSync(join(home, 'private'), 'mine')
    symlinkSync(join(home, 'private'), join(course, '01-ports/start/notes'))
    await expect(Student.begin('01-ports', course)).rejects.toThrow('leads outside')
  })

  it('shows no hint or debrief before its time, and is reset without a trace', async () => {
    const student = await Student.begin('01-ports', SAMPLE)
    expect(await briefingOf(student.session)).toMatchObject({ hints: [], hintCount: 1, debrief: undefined })
    expect(student.session.workspace.untrusted).toBe(true)
    await reset({ course: SAMPLE, exercise: '01-ports' })
    expect(existsSync(workspaceFolder(student.workspace))).toBe(false)
    expect(
      training()
        .read()
        .progress.filter(({ course }) => course === SAMPLE),
    ).toEqual([])
  })

  it('is reported to the trainer as text that a spreadsheet will not run', () => {
    const times = { started: '2027-01-02T10:00:00Z', solved: '2027-01-02T10:11:30Z' }
    const progress = {
      course: SAMPLE,
      exercise: '01-ports',
      workspace: 'w',
      mode: 'real',
      attempts: 3,
      hints: 1,
      sawPrediction: false,
      ...times,
    } as const
    expect(progressReport('=Ann "A"', readCourse(SAMPLE), [progress]).split('\r\n')[1]).toBe(
      `"'=Ann ""A""","A sample","One port for two","solved","real","12","3","1","no","2027-01-02T10:11:30Z"`,
    )
  })
})

describe('an exercise that is made from a workspace', () => {
  const draft = (course: string, more = {}) =>
    draftSchema.parse({
      course,
      title: 'No NFS: yes',
      level: 'easy',
      story: 'One.\n\nTwo.',
      goal: 'g',
      hints: [],
      debrief: 'd',
      ...more,
    })

  it('carries its own tree and site and no secret, and is graded with no code', async () => {
    const [root, hosts, course] = [join(home, 'my tree'), copyInventory('broken-hosted'), join(home, 'My course')]
    cpSync(LAB, root, { recursive: true })
    const fromFile = `x_password={{ lookup('file', inventory_dir ~ '/password.txt') }}`
    appendFileSync(hosts, `\n[nodes:vars]\noreg_auth_password=planted-secret\n${fromFile}\n`)
    writeFileSync(join(hosts, '../password.txt'), 'planted-in-a-file\n')
    writeFileSync(join(root, 'inventory/hosts.customer'), '[all:vars]\noreg_auth_password=planted-in-the-tree\n')
    writeFileSync(join(root, 'install.log'), 'docker says planted-in-a-log\n')
    const facts = join(home, 'facts.json')
    writeFileSync(facts, '{"*": {"ansible_memtotal_mb": 65536}}')
    const workspace = await createWorkspace({
      root,
      playbook: join(root, 'playbooks/deploy_cluster.yml'),
      inventories: [hosts],
      facts: [facts],
      controlHost: 'elsewhere',
    })
    const exercise = await makeExercise(workspace, draft(course, { keep: ['openshift_hosted_registry_storage_kind'] }))
    expect(exercise).toMatchObject({ id: '01-no-nfs-yes', fails: 'hosted', story: 'One.\n\nTwo.' })
    expect(exercise.root).toContain(join(course, 'trees'))
    expect(filesHolding(course, 'planted-')).toEqual([])

    const student = await Student.begin(exercise.id, course)
    expect(await student.type('free -g | grep Mem')).toMatch(/ 64\n/)
    await student.run({ kind: 'everything' })
    await student.run({ kind: 'remaining' }, { openshift_hosted_registry_storage_kind: 'emptydir' })
    expect((await student.grade()).criteria.flatMap(({ reasons }) => reasons)).toEqual([
      'openshift_hosted_registry_storage_kind must keep its value.',
    ])
    await student.run(
      { kind: 'from', phase: 'hosted' },
      { openshift_hosted_registry_storage_host: 'filer.example.com' },
    )
    expect((await student.grade()).solved).toBe(true)
  })

  it('is refused where nothing goes wrong', async () => {
    const workspace = await createWorkspace({ root: LAB, playbook: DEPLOY, inventories: [copyInventory('lab')] })
    await expect(makeExercise(workspace, draft(join(home, 'never')))).rejects.toThrow('not predicted to go wrong')
    expect(existsSync(join(home, 'never'))).toBe(false)
  })
})

it.for([
  ['openshift_disable_check', 'disk_availability', 'disk_availability, memory_availability', true],
  ['openshift_disable_check', 'disk_availability,memory_availability', 'disk_availability', false],
  ['skip_sanity_checks', undefined, 'true', true],
  ['skip_sanity_checks', undefined, 'False', false],
  ['openshift_logging_install_logging', 'true', 'no', true],
  ['openshift_web_console_install', undefined, 'true', false],
  ['openshift_hosted_router_replicas', '2', '0', true],
  ['openshift_hosted_router_replicas', '2', '1', false],
] as const)('changing %s from %s to %s is a shortcut: %s', ([name, before, now, isShortcut]) => {
  const choices = (value?: string) => ({ hosts: ['a'], phases: {}, values: value ? { [name]: { a: value } } : {} })
  expect(shortcutsIn(choices(before), choices(now), { keep: [], mayDropHosts: false })).toHaveLength(Number(isShortcut))
})
