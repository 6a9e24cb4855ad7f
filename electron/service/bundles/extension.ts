export const BUNDLE_EXTENSION = '.phasecast'
