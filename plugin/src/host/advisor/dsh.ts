// What the advisor adds to the host: a tool, a section of the system prompt, and a message before a step.

import type { Agent, Block, Message } from '../dsh'

export interface ToolDefinition<Value> {
  name: string
  description: string
  parameters: object
  output: {
    schema: object
    render(args: unknown, value: Value): Block[]
    /** Logged with the result, and never shown to the model. */
    presentationMeta(args: unknown, value: Value): object
  }
  execute(args: unknown, call: { agent?: Agent; callId: string; signal: AbortSignal }): Promise<Value>
}

export type PreStep = { kind: 'reject' } | { kind: 'enter'; messages: Message[] }

interface Assembling {
  scope?: object
}

declare module '../dsh' {
  interface Services {
    systemPrompt: {
      section(section: { name: string; order: number; text(context: Assembling): string }): () => void
      assemble(context: Assembling): Promise<unknown>
    }
  }

  interface Tools {
    /** Throws if the name is taken. */
    register<Value>(definition: ToolDefinition<Value>): () => void
  }

  interface Events {
    'system-prompt/assemble': (assembly: unknown, context: Assembling, next: () => Promise<unknown>) => Promise<unknown>
    'agent/pre-step': (step: { agent: Agent }, next: () => Promise<PreStep>) => Promise<PreStep>
  }
}
