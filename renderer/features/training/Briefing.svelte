<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right'
  import Lightbulb from '@lucide/svelte/icons/lightbulb'
  import { showDialog } from '../../app/dialogs.svelte'
  import { prediction } from '../../app/prediction.svelte'
  import Badge from '../../components/Badge.svelte'
  import Banner from '../../components/Banner.svelte'
  import Button from '../../components/Button.svelte'
  import StatusMark from '../../components/StatusMark.svelte'
  import SpeedChoice from '../playback/SpeedChoice.svelte'
  import { runs } from '../runs/runs.svelte'
  import Checklist from './Checklist.svelte'
  import Courses from './Courses.svelte'
  import { exercise, openExercise } from './exercise.svelte'
  import NextStep from './NextStep.svelte'
  import Prose from './Prose.svelte'

  const { briefing, grade, problem } = $derived(exercise)
  const showCourses = (): unknown => showDialog(Courses, {})
  const reveal = (element: HTMLElement): void => element.scrollIntoView({ block: 'nearest' })

  let pressed = $state<HTMLElement>()
  async function togglePrediction({ currentTarget }: { currentTarget: HTMLElement }): Promise<void> {
    await exercise.togglePrediction()
    pressed = prediction.hidden ? undefined : currentTarget
  }

  // The prediction comes below the exercise, which may fill the panel. There is no room to scroll until it is drawn.
  $effect(() => {
    if (!pressed || prediction.state === 'working') return
    pressed.scrollIntoView({ block: 'start' })
    pressed = undefined
  })
</script>

{#if briefing}
  {const { number, count, title, level, story, goal, hints, hintCount, debrief, next, ansible, progress } =
    $derived(briefing)}
  {const simulated = $derived(progress.mode === 'simulated')}
  <section class="stack" aria-label="Exercise">
    <header>
      <div class="row">
        <span class="caption grow">Exercise {number} of {count} · {level}</span>
        <Badge tone={simulated ? 'unknown' : 'info'}>{simulated ? 'Simulated runs' : 'Real Ansible'}</Badge>
      </div>
      <h2>{title}</h2>
    </header>

    {#if debrief}
      <div class="stack card" data-tone="pass" role="status" aria-label="Debrief" {@attach reveal}>
        <h3 class="row"><StatusMark status="complete" label="Solved" />Solved</h3>
        <Prose text={debrief} />
        <div class="row">
          {#if next}
            <Button kind="primary" icon={ArrowRight} onclick={() => openExercise(next, progress.mode)}>
              Next exercise
            </Button>
          {:else}
            <Button kind="primary" onclick={showCourses}>See your progress</Button>
          {/if}
        </div>
      </div>
    {:else}
      <Prose text={story} />
      <div class="stack goal"><Prose text={goal} /></div>
      <NextStep />
    {/if}

    {#if problem}<Banner tone="error">{problem}</Banner>{:else if grade}<Checklist criteria={grade.criteria} />{/if}

    {#if !debrief}
      {#each hints as hint, at (at)}
        <div class="stack card" data-tone="warning" {@attach reveal}>
          <h3 class="caption">Hint {at + 1} of {hintCount}</h3>
          <Prose text={hint} />
        </div>
      {/each}
      {#if hints.length < hintCount}
        <div class="row">
          <Button icon={Lightbulb} onclick={() => exercise.takeHint()}>
            {hints.length === 0 ? 'Give me a hint' : hints.length < hintCount - 1 ? 'Another hint' : 'The last hint'}
          </Button>
        </div>
      {/if}
    {/if}

    <footer class="row small">
      {#if simulated && !runs.busy}<span class="speed"><SpeedChoice /></span>{/if}
      <button class="link" onclick={showCourses}>All exercises</button>
      <button class="link" onclick={togglePrediction}>
        {prediction.hidden ? 'Show' : 'Hide'} the prediction
      </button>
      <button class="link" onclick={() => exercise.startAgain()}>Start again</button>
      {#if !simulated || ansible}
        <button class="link" onclick={() => exercise.startAgain(simulated ? 'real' : 'simulated')}>
          {simulated ? `Use Ansible ${ansible}` : 'Simulate the runs'}
        </button>
      {/if}
    </footer>
  </section>
{:else if problem}
  <Banner tone="error">{problem}</Banner>
{/if}

<style>
  section {
    gap: 10px;
    padding: 14px 16px;
  }
  h2 {
    margin-top: 2px;
    font-size: 17px;
  }
  .goal {
    padding-left: 10px;
    border-left: 3px solid var(--accent);
    font-weight: 600;
  }
  .card {
    padding: 10px 12px;
    border-radius: var(--radius-large);
    background: var(--tint);
    /* Keeps the title above, and the button for the next hint below, in view. */
    scroll-margin: 80px 0 48px;
  }
  footer {
    flex-wrap: wrap;
    gap: 4px 14px;
    padding-top: 10px;
    border-top: 1px solid var(--border);
  }
  footer button {
    scroll-margin: 10px;
  }
  .speed {
    flex-basis: 100%;
  }
</style>
