/* eslint-disable @typescript-eslint/no-require-imports */
// Playwright reaches Electron's modules through this function, which came with Node 20.16.
process.getBuiltinModule ??= require
require(process.env.PHASECAST_TEST_MAIN)
