import type { z } from 'zod'

/** Each feature adds itself here, by declaration merging. The window's `api` is typed from it. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Features {}

/** What the service tells the window, by name. Features add theirs by declaration merging. */
export interface Events {
  notice: { readonly tone: 'info' | 'error'; readonly text: string }
}

export type Emit = <Name extends keyof Events>(name: Name, payload: Events[Name]) => void

/** One connected window. A reload makes a new one. */
export interface Client {
  readonly emit: Emit
  onClose(listener: () => void): void
}

export interface Service {
  /** To every window. */
  readonly emit: Emit
  onStop(listener: () => void | Promise<void>): void
}

export interface Call<Input = never, Output = unknown> {
  readonly input: z.ZodType<unknown, Input>
  run(input: unknown, client: Client): Output | Promise<Output>
}

/** A call that the window can make. Its input is checked before `run` sees it, and its output must suit JSON. */
export const call = <Schema extends z.ZodType, Output>(
  input: Schema,
  run: (input: z.output<Schema>, client: Client) => Output | Promise<Output>,
): Call<z.input<Schema>, Output> => ({ input, run }) as Call<z.input<Schema>, Output>

type Calls = Record<string, Call<unknown>>

export interface Feature<Own extends Calls = Calls> {
  readonly name: string
  start(service: Service): Own
}

/** What `electron/service/NAME/feature.ts` exports as `feature`. */
export const defineFeature = <Own extends Calls>(name: string, start: (service: Service) => Own): Feature<Own> => ({
  name,
  start,
})

type Remote<Own> = {
  readonly [Name in keyof Own]: Own[Name] extends Call<infer Input, infer Output>
    ? (input: Input) => Promise<Output>
    : never
}

export type Api = { readonly [Name in keyof Features]: Features[Name] extends Feature<infer Own> ? Remote<Own> : never }

/** The two ends of the socket. */
export interface ServiceEnd {
  call(feature: string, name: string, input: unknown): Promise<unknown>
}
export interface WindowEnd {
  event(name: string, payload: unknown): void
}
