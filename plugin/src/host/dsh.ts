// The parts of DSH 0.2.1 that the plugin uses. The host ships no type declarations.

import type { ImageLimits } from '../generated/protocol'

export interface Context {
  readonly baseUrl: string
  get<K extends keyof Services>(name: K): Services[K] | undefined
  on<K extends keyof Events>(name: K, listener: Events[K], options: { global: true; prepend?: true }): () => void
  effect(setUp: () => () => void): void
  /** Runs `use` whenever all the services are there, with a context that ends when one goes. */
  inject(names: (keyof Services)[], use: (ctx: Context) => void): void
  provide(name: string, service: object): void
}

export interface Events {
  'agent/status': () => void
  'session/event': (session: Session, event: SessionEvent) => void
  'approval/request': Waterfall<ApprovalRequest, 'allowed-once' | 'rejected'>
  'user-questions/request': Waterfall<QuestionRequest, { answers: QuestionAnswer[] }>
}

type Waterfall<Request, Result> = (request: Request, next: () => Promise<Result>) => Promise<Result>

export interface Services {
  loader: { await(): Promise<void>; entries(): Iterable<{ refresh(): Promise<void> }> }
  appExit: (code: number) => void
  sessionController: SessionController
  sessions: { get(id: string): Session | undefined; flush(session: Session): Promise<boolean> }
  agents: { get(id: string): Agent | undefined; list(): Agent[] }
  sessionProjections: {
    onChanged(listener: (session: Session, key: string, value: unknown) => void): () => void
    snapshot(session: Session, keys: (keyof Projections)[]): { values: Projections }
    restore(
      checkpoint: object,
      events: readonly SessionEvent[],
      baseSeq: number,
      header: object,
      inheritedEventCount: number,
    ): { snapshot: { values: Projections } }
  }
  agentPresets: {
    readonly defaultId: string
    acquireScope(preset?: string): Promise<{ key: object } & AsyncDisposable>
    serviceFor(agent: Agent, name: string): unknown
    remoteExportList(): Promise<{ presets: { id: string; description?: string; broken?: string }[] }>
    select(agent: Agent, id: string): Promise<string>
  }
  agentDefaultModel: { currentSelection(): Selection; saveSelection(next: Selection): Promise<void> }
  permissionPresets: {
    readonly defaultPreset: string
    catalog(): { options: { value: string; description?: string }[] }
    resolve(name: string): { sandbox: string; approval: string }
    current(session: Session): string
    set(session: Session, name: string): void
  }
  workspaceController: { unarchiveSession(request: { sessionId: string }): Promise<unknown> }
  commands: {
    list(scope: object | undefined): { name: string; description: string; input?: { attachments?: boolean } }[]
    execute(agent: Agent, line: string, attachments: Block[], signal: AbortSignal): Promise<object | undefined>
  }
  skills: {
    list(view: { cwd: string; scope?: object }): Promise<(Skill & { invocation: { userInvocable: boolean } })[]>
  }
  sessionSkillCatalog: { list(request: { sessionId: string }, signal: AbortSignal): Promise<{ skills: Skill[] }> }
  attachments: {
    readonly imageLimits: Omit<ImageLimits, 'modelTakesImages'>
    readImage(reference: object): Promise<{ data: Uint8Array }>
    readFileStream(reference: object): AsyncIterable<Uint8Array>
  }
  tools: Tools
  jobs: Jobs
  llm: Llm
  credentials: {
    resolve(name: string): Promise<{ value: string } | undefined>
    set(name: string, value: string): Promise<void>
    unset(name: string): Promise<void>
  }
  settings: {
    describe(): { ns: string; value: Record<string, unknown> }[]
    update(row: string, patch: object): Promise<void>
  }
  sandbox: { confine(argv: string[], policy: { mode: string; workspaceRoot: string }): Promise<unknown> }
  subprocess: Record<'spawn' | 'spawnTerminal', (spec: SpawnSpec) => unknown>
}

export interface SpawnSpec {
  env?: Record<string, string | undefined>
}

export interface SessionController {
  create(request: { cwd?: string; workspaceId?: string; agentPreset?: string }): Promise<{ sessionId: string }>
  fork(request: { sessionId: string; atSeq?: number }): Promise<{ sessionId: string }>
  projections(request: { sessionId: string }, signal: AbortSignal): Promise<{ values: Projections } | null>
  inspect(
    sessionId: string,
    signal: AbortSignal,
  ): Promise<{ meta: object; inheritedEventCount: number; events: readonly SessionEvent[] }>
  resolveAgent(sessionId: string): Promise<{ agent: Agent } | { error: Error }>
  follow(request: FollowRequest, signal: AbortSignal): AsyncIterable<FollowFrame>
  prompt(request: PromptRequest, signal: AbortSignal): Promise<unknown>
  updateQueue(request: {
    sessionId: string
    itemId: string
    action: { kind: 'remove' | 'steer' | 'edit'; content?: Block[] }
  }): Promise<unknown>
  cancel(request: { sessionId: string }): unknown
  selectModel(request: Selection & { sessionId: string }): Promise<unknown>
  modelCatalog(): Promise<{ groups: { id: string; models: { id: string }[] }[] }>
}

export interface PromptRequest {
  requestId: string
  sessionId: string
  mode: 'queue' | 'steer'
  content: Block[]
  clientTimeZone?: string
}

export interface FollowRequest {
  address: { kind: 'session'; sessionId: string }
  assistantStream: true
  maxMessages: number
  turnWindow: { minMessages: number; minTurns: number }
}

export type FollowFrame =
  Snapshot | { type: 'event'; event: SessionEvent } | { type: 'assistant-stream'; frame: { chunk?: Chunk } }

export interface Snapshot {
  type: 'snapshot'
  records: { event: SessionEvent }[]
  hasMore: boolean
  projections: { values: Projections }
  assistantStream?: { activeAttempt?: { stream: { type: string; texts?: string[] }[] } }
}

export interface Projections {
  title?: string | null
  workingDirectory?: string | null
  agentPreset?: string
  modelSelection?: { next: Selection | null }
  plan?: { active: boolean; pending: boolean }
  permissions?: { currentValue: string }
  contextPressure?: { pressureTokens?: number; projectedTokens?: number; contextWindow?: number }
  tokenUsage?: Record<'uncachedInputTokens' | 'outputTokens' | 'cacheReadTokens' | 'cacheWriteTokens', number>
  inbox?: Record<'next-turn' | 'next-step', Message[]>
}

export interface Selection {
  provider: string
  model: string
  reasoningEffort?: string
}

export interface Agent {
  readonly id: string
  readonly session: Session
  readonly status: 'idle' | 'running'
  readonly inbox: { clear(): void }
  cancel(cause: { kind: 'parent' }): void
  whenIdle(): Promise<void>
}

export interface Session {
  readonly id: string
  readonly header: { origin?: 'subagent'; parentSession?: string }
  snapshotEvents(): readonly SessionEvent[]
  requestHeader(): { tools?: unknown } | undefined
  toolHistory(): unknown
  deriveMessages(): Message[]
}

export interface SessionEvent {
  type: string
  seq: number
  data: EventData
  surfaceOp?: unknown
}

/** The fields that the plugin reads, across all event types. */
export interface EventData {
  callId?: string
  subCallId?: string
  name?: string
  arguments?: unknown
  message?: Message
  content?: Block[]
  isError?: boolean
  source?: Message['source']
  meta?: unknown
  stream?: unknown
}

export interface Message {
  id?: string
  role: string
  content: Block[]
  source?: { kind: string; rpcId?: string; [field: string]: unknown }
  toolCallId?: string
  isError?: boolean
}

export interface Block {
  type: string
  text?: string
  id?: string
  name?: string
  arguments?: string
}

export interface Tools {
  get(name: string, scope: object | undefined): Tool | undefined
}

export interface Tool {
  presentCall?(args: unknown): unknown
  presentResult?(args: unknown, result: { content: Block[]; isError: boolean; meta: unknown }): unknown
}

export interface Job {
  id: string
  owner?: string
  status: string
}

export interface Jobs {
  readonly events: { subscribe(filter: { owners: 'all' }, listener: (event: { type: string }) => void): () => void }
  list(caller: string): Job[]
  kill(id: string, caller: string, reason: string): unknown
  wait(id: string, timeoutMs: number, caller: string): Promise<unknown>
}

export interface Llm {
  stream(options: object): AsyncIterable<Chunk>
  resolveModelInfo(
    provider: string,
    model: string,
    signal: AbortSignal,
  ): Promise<{
    inputModalities?: string[]
    defaultMaxTokens?: number
    context?: { contextWindow: number }
    reasoning?: { efforts: { id: string }[]; defaultEffort?: string }
  }>
  discoverModels(row: string, endpoint: object, signal: AbortSignal): Promise<{ id: string }[]>
}

export type Chunk =
  | { type: 'text-delta' | 'reasoning-delta'; text: string }
  | { type: 'tool-call-delta'; name?: string }
  | { type: 'block-end'; block: Block }
  | { type: 'usage'; usage: Usage }
  | { type: 'finish'; reason: FinishReason; replayState?: unknown }

export interface Usage {
  inputTokens: number
  outputTokens: number
  cacheReadTokens?: number
  cacheWriteTokens?: number
}

export interface FinishReason {
  kind: string
  failure?: { code: string; message: string; providerRetryAfterMs?: number }
}

export interface ApprovalRequest {
  agent: Agent
  toolName: string
  callId?: string
  reason?: string
  displayReason?: { en: string; zh?: string }
  signal?: AbortSignal
}

export interface QuestionRequest {
  agent?: Agent
  questions: {
    id: string
    question: string
    detail?: string
    options?: { label: string; description?: string }[]
    multiSelect?: boolean
    intent?: { kind: string; approve?: string }
  }[]
  signal?: AbortSignal
}

export interface QuestionAnswer {
  id: string
  selected: string[]
  custom?: string
}

export interface Skill {
  name: string
  description: string
}
