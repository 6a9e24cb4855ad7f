export type { Filter, Keywords, TemplateContext } from './context'
export { convertText } from './finalize'
export { DEFAULT_SYNTAX, type Syntax } from './lexer'
export {
  evaluateCondition,
  isTemplate,
  referencedNames,
  renderFile,
  templateText,
  type FileOptions,
  type TextOptions,
} from './templar'
