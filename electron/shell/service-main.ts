/** The utility process. It posts the service's address, and stops at the first message that it gets. */
import { startService } from '../service'

// Electron's `fs` would take a user's file that ends in .asar for a folder.
process.noAsar = true

void startService().then((service) => {
  process.parentPort.once('message', () => void service.stop().finally(() => process.exit(0)))
  process.parentPort.postMessage(service.url)
})
