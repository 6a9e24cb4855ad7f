/** What `known` holds for the key, which `find` gives the first time. */
export function remember<K, V>(known: Map<K, V>, key: K, find: (key: K) => V): V {
  let value = known.get(key)
  if (value === undefined && !known.has(key)) known.set(key, (value = find(key)))
  return value as V
}

/** The same for a table that outlives a prediction. It starts afresh once it holds `most` entries. */
export function rememberUpTo<K, V>(most: number, known: Map<K, V>, key: K, find: (key: K) => V): V {
  if (known.size >= most && !known.has(key)) known.clear()
  return remember(known, key, find)
}
