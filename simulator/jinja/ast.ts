import type { Operator } from '../values/arithmetic'
import type { Value } from '../values/value'

export type Comparison = '==' | '!=' | '<' | '<=' | '>' | '>=' | 'in' | 'not in'

export interface Arguments {
  readonly positional: Expression[]
  readonly keywords: [string, Expression][]
  /** `*args` and `**kwargs`. */
  spread?: Expression
  spreadKeywords?: Expression
}

export interface Call {
  readonly kind: 'call'
  readonly callee: Expression
  readonly args: Arguments
}

export interface FilterUse {
  readonly name: string
  readonly args: Arguments
}

export type Expression =
  | { kind: 'constant'; value: Value }
  | { kind: 'name'; name: string }
  | { kind: 'list' | 'tuple' | 'concat'; items: Expression[] }
  | { kind: 'dict'; entries: [Expression, Expression][] }
  | { kind: 'attribute'; owner: Expression; name: string }
  | { kind: 'item'; owner: Expression; key: Expression }
  | { kind: 'slice'; owner: Expression; bounds: [Expression, Expression, Expression] }
  | { kind: 'not' | 'negative' | 'positive'; operand: Expression }
  | { kind: 'and' | 'or'; left: Expression; right: Expression }
  | { kind: 'arithmetic'; operator: Operator; left: Expression; right: Expression }
  | { kind: 'compare'; first: Expression; rest: [Comparison, Expression][] }
  | { kind: 'conditional'; test: Expression; then: Expression; otherwise?: Expression }
  | ({ kind: 'filter' | 'test'; input: Expression } & FilterUse)
  | Call

/** A name, several to unpack into, or an attribute of a namespace. */
export type Target = string | Target[] | { namespace: string; attribute: string }

export interface MacroDefinition {
  readonly name: string
  readonly parameters: [string, Expression | undefined][]
  readonly body: Statement[]
}

export type Statement =
  | { kind: 'data'; text: string }
  | { kind: 'print'; value: Expression }
  | { kind: 'if'; test: Expression; then: Statement[]; otherwise: Statement[] }
  | {
      kind: 'for'
      target: Target
      items: Expression
      test?: Expression
      recursive: boolean
      body: Statement[]
      otherwise: Statement[]
    }
  | { kind: 'set'; target: Target; value: Expression }
  /** A filter block, or with a target a block `set`. */
  | { kind: 'capture'; target?: Target; filters: FilterUse[]; body: Statement[] }
  | { kind: 'with'; bindings: [Target, Expression][]; body: Statement[] }
  | { kind: 'macro'; macro: MacroDefinition }
  | { kind: 'call'; call: Call; caller: MacroDefinition }
  | { kind: 'block'; name: string; scoped: boolean; body: Statement[] }
  | { kind: 'extends'; template: Expression }
  | { kind: 'include'; template: Expression; ignoreMissing: boolean; withContext: boolean }
  /** `names` is the module's alias, or each name that is imported with its alias. */
  | { kind: 'import'; template: Expression; names: string | [string, string][]; withContext: boolean }

export type Node<Union, Kind> = Union extends { kind: infer Own } ? (Kind extends Own ? Union : never) : never
