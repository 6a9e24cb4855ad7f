// usage: node scripts/bench-terminal.js [BUILD]
// Scrolls 100 MB of output like that of -vvv through a shell tab in Chromium, and prints how long the window stalled.
import { chromium } from '@playwright/test'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { createInterface } from 'node:readline'

const MEGABYTES = 100
const home = mkdtempSync(join(tmpdir(), 'phasecast-bench-'))
const short = Array.from({ length: 60 }, (_, line) => `\x1b[0;32m    "key_${line}": "a value of a result",\x1b[0m\n`)
const page = `TASK [a task] ${'*'.repeat(65)}\n${short.join('')}\x1b[0;34m<host> ${'{"stdout": "text"} '.repeat(200)}\x1b[0m\n`
writeFileSync(join(home, 'output'), page.repeat(Math.ceil((MEGABYTES * 1e6) / page.length)))

const service = spawn(process.execPath, [resolve(process.argv[2] ?? 'dist', 'phasecast.cjs'), 'serve'], {
  env: { ...process.env, PHASECAST_HOME: home, SHELL: '/bin/sh' },
})
const browser = await chromium.launch({
  executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
})
try {
  const [url] = await once(createInterface(service.stdout), 'line')
  const tab = await browser.newPage({ viewport: { width: 1366, height: 768 } })
  tab.setDefaultTimeout(900_000)
  await tab.goto(url)
  await tab.getByRole('button', { name: 'Try the lab' }).click()
  await tab.getByRole('tab', { name: 'Terminal' }).click()
  await tab.getByRole('button', { name: 'New shell' }).click()
  await tab.locator('.xterm-focus').waitFor()
  await tab.locator('ol[aria-busy="false"]').waitFor()

  await tab.keyboard.insertText(`cat '${home}/output'; echo all-"scrolled"`)
  await browser.startTracing(tab, { categories: ['-*', 'disabled-by-default-devtools.timeline'] })
  const started = Date.now()
  await tab.keyboard.press('Enter')
  const gaps = await tab.evaluate(`new Promise((resolve) => {
    const times = []
    const frame = (time) => {
      times.push(time)
      if (!document.querySelector('.xterm-rows').textContent.includes('all-scrolled')) return requestAnimationFrame(frame)
      resolve(times.slice(1).map((each, index) => each - times[index]))
    }
    requestAnimationFrame(frame)
  })`)
  const seconds = (Date.now() - started) / 1000
  const { traceEvents } = JSON.parse(await browser.stopTracing())
  const drawing = traceEvents.filter(({ name, args }) => name === 'thread_name' && args.name === 'CrRendererMain')
  const tasks = traceEvents.filter(
    ({ name, pid, tid }) => name === 'RunTask' && drawing.some((main) => main.pid === pid && main.tid === tid),
  )
  const longest = (times) => times.reduce((a, b) => Math.max(a, b), 0).toFixed(0)
  console.log(`${MEGABYTES} MB in ${seconds.toFixed(1)} s`)
  console.log(
    `longest frame: ${longest(gaps)} ms; ${gaps.filter((gap) => gap > 50.5).length} of ${gaps.length} over 50 ms`,
  )
  // Unlike a frame's length, this leaves out the time that other programs had the processor.
  console.log(`longest task of the window, in processor time: ${longest(tasks.map(({ tdur = 0 }) => tdur / 1000))} ms`)
} finally {
  await browser.close()
  service.kill()
  await once(service, 'exit')
  rmSync(home, { recursive: true })
}
