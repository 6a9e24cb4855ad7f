import GraduationCap from '@lucide/svelte/icons/graduation-cap'
import { showDialog } from '../../app/dialogs.svelte'
import type { WindowFeature } from '../../app/features'
import Briefing from './Briefing.svelte'
import Courses from './Courses.svelte'
import { exercise, inExercise } from './exercise.svelte'
import MakeExercise from './MakeExercise.svelte'

const showCourses = (): Promise<void> => showDialog(Courses, {})

export const feature: WindowFeature = {
  entries: [
    {
      order: 30,
      title: 'Do the exercises',
      description: 'Broken installs to diagnose and mend, as on a real site. They need no hosts.',
      icon: GraduationCap,
      run: showCourses,
    },
  ],
  slots: { 'explanation-top': [{ order: 0, component: Briefing, when: inExercise }] },
  commands: [
    { id: 'training.courses', title: 'Exercises…', menu: 'File', anywhere: true, run: showCourses },
    {
      id: 'training.make',
      title: 'Make an exercise from this workspace…',
      menu: 'File',
      run: () => showDialog(MakeExercise, {}),
    },
    {
      id: 'training.hosts',
      title: 'Look at the simulated hosts',
      menu: 'Run',
      enabled: inExercise,
      run: () => exercise.openHosts(),
    },
  ],
  open: ({ origin }) => (origin === 'exercise' ? exercise.follow() : undefined),
}
