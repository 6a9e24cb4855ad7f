/** By workspace. They live in this process's memory, and are never stored or sent back to the window. */
export const vaultPasswords = new Map<string, readonly string[]>()
