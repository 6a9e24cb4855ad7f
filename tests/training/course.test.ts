import { describe, expect, it } from 'vitest'
import { courseAt, FIRST_COURSE } from '../../electron/service/training/course'
import { Student, useHome } from './student'

useHome()
const { exercises } = courseAt(FIRST_COURSE)

describe.each(exercises)('the exercise $id', ({ id, fails, answer, cheats, hints }) => {
  it('fails as told, and is solved by its model answer', async () => {
    const student = await Student.begin(id)
    expect((await student.run({ kind: 'everything' })).result?.failures[0]?.phase).toBe(fails)
    expect((await student.grade()).solved).toBe(false)
    await student.follow(answer!)
    expect((await student.grade()).criteria.filter(({ met }) => !met)).toEqual([])
    expect(hints).toHaveLength(3)
  })

  it('is not solved by a cheat', async () => {
    expect(cheats).not.toEqual([])
    for (const cheat of cheats) {
      const student = await Student.begin(id)
      await student.run({ kind: 'everything' })
      await student.follow(cheat)
      const { solved } = await student.grade()
      expect(solved, JSON.stringify(cheat)).toBe(false)
    }
  })
})
