/** By workspace, then by script. What a script prints may hold secrets, so it is kept in memory only. */
export const scriptOutputs = new Map<string, Readonly<Record<string, string>>>()
