/** A place in a file. Lines and columns count from 1, and the end column is exclusive. */
export interface Span {
  readonly file: string
  readonly line: number
  readonly column: number
  readonly endLine?: number
  readonly endColumn?: number
}

/** Replaces `remove` characters at `offset` of the file's decoded text. A file that is absent counts as empty. */
export interface TextEdit {
  readonly file: string
  readonly offset: number
  readonly remove: number
  readonly insert: string
}

/** A change to the user's files, offered under a short imperative title. */
export interface Fix {
  readonly title: string
  readonly edits: readonly TextEdit[]
}
