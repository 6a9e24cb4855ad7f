import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { BUILD, type Launcher } from './launcher'

export const launch: Launcher = async ({ env, newContext, watch }) => {
  const service = spawn(process.execPath, [join(BUILD, 'phasecast.cjs'), 'serve'], { env })
  let errors = ''
  service.stderr.on('data', (data) => (errors += data))
  const ended = once(service, 'exit')
  const [url] = await Promise.race([
    once(createInterface(service.stdout), 'line'),
    ended.then(() => Promise.reject(new Error(`phasecast serve ended: ${errors}`))),
  ])
  const context = await newContext()
  const page = await context.newPage()
  watch(page)
  await page.goto(url)
  return {
    page,
    async stop(signal) {
      service.kill(signal)
      await ended
      await context.close()
    },
  }
}
