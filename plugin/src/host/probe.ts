// What Sotto uses of the host, and what each part serves. The compiler holds these tables to the declared types, so
// the plugin cannot call something that is not probed.

import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import type { Feature, Gap, Probed } from '../generated/protocol'
import { SLOTS } from '../slots'
import type { Context, Events, Services } from './dsh'

/** `null` is for what a sound host may lack. */
type Serves = Feature | null
type Uses<Service> = Service extends CallableFunction ? Serves : Record<keyof Service, Serves>

const SERVICES: { [Name in keyof Services]: Uses<Services[Name]> } = {
  agentDefaultModel: { currentSelection: 'conversation', saveSelection: 'login' },
  agentPresets: {
    defaultId: 'presets',
    acquireScope: 'commands',
    serviceFor: 'conversation',
    remoteExportList: 'presets',
    select: 'presets',
  },
  agents: { get: 'conversation', list: 'conversation' },
  appExit: 'idleExit',
  appReady: { onReady: 'page' },
  attachments: { imageLimits: 'images', readImage: 'images', readFileStream: 'branches' },
  commands: { list: 'commands', execute: 'commands' },
  connection: {
    authenticatedUrl: 'page',
    browserAuth: 'page',
    requestRejection: 'page',
    browserPeer: 'export',
    createSharedFetchHandler: 'export',
  },
  credentials: { set: 'login', resolve: 'jev', unset: 'jev' },
  dshHomePath: null,
  fileUploads: { uploadStream: 'branches' },
  hmr: { runExclusive: null },
  jobs: { events: 'jobs', list: 'jobs', kill: 'jobs', wait: 'jobs', get: 'jobs', readAt: 'jobs' },
  llm: { stream: 'sideCalls', resolveModelInfo: 'sideCalls', discoverModels: 'login' },
  loader: { await: 'conversation', entries: 'page' },
  permissionPresets: {
    defaultPreset: 'permissions',
    catalog: 'permissions',
    resolve: 'permissions',
    current: 'branches',
    set: 'branches',
  },
  pluginManager: {
    listBundles: 'plugins',
    listPlugins: 'plugins',
    installBundle: 'plugins',
    cancelInstall: 'plugins',
    removeBundle: 'plugins',
  },
  sandbox: { confine: 'shell' },
  sessionController: {
    create: 'conversation',
    projections: 'conversation',
    resolveAgent: 'conversation',
    follow: 'conversation',
    prompt: 'conversation',
    cancel: 'conversation',
    modelCatalog: 'conversation',
    rename: 'library',
    inspect: 'history',
    fork: 'branches',
    updateQueue: 'queue',
    selectModel: 'models',
  },
  sessionPersistence: { list: 'library', stat: 'library', root: null },
  sessionProjections: { onChanged: 'conversation', snapshot: 'history', restore: 'library' },
  sessions: { get: 'conversation', flush: 'conversation' },
  sessionSkillCatalog: { list: 'commands' },
  settings: { describe: 'login', update: 'login' },
  skills: { list: 'commands' },
  subagentModelSelection: { current: 'models' },
  subagents: { listDescendants: 'jobs', interrupt: 'jobs' },
  subprocess: { spawn: 'shell', spawnTerminal: 'shell' },
  systemPrompt: { section: 'advisor', assemble: 'advisor' },
  tools: { get: 'conversation', register: 'advisor' },
  typert: { register: 'page' },
  // These come and go with the page.
  webServer: { getOrigin: null, register: null },
  webStartup: { port: null },
  workspaceController: { unarchiveSession: 'library' },
  workspaceRegistry: { archivedSessionIds: 'library', archiveSession: 'library', list: 'branches', create: 'page' },
}

const EVENTS: Record<keyof Events, Feature[]> = {
  'agent/pre-step': ['advisor'],
  'agent/status': ['jobs', 'idleExit'],
  'approval/request': ['approvals'],
  'plugin-manager/install-log': ['plugins'],
  'session/event': ['library', 'branches', 'explain'],
  'system-prompt/assemble': ['advisor'],
  'tools/execute': ['branches'],
  'tools/pre-execute': ['branches'],
  'user-questions/request': ['approvals'],
}

/** A service that has gone is one gap. Otherwise each member that has gone is one. */
export function missingServices(ctx: Context): Gap[] {
  return Object.entries(SERVICES).flatMap(([name, uses]) => {
    const service: object | undefined = ctx.get(name as keyof Services)
    const members = uses !== null && typeof uses === 'object' ? Object.entries<Serves>(uses) : []
    if (service === undefined) return gap(name, typeof uses === 'string' ? [uses] : members.map(([, serves]) => serves))
    return members.flatMap(([member, serves]) => (member in service ? [] : gap(`${name}.${member}`, [serves])))
  })
}

/** Nothing registers an event, and slots exist only in a browser, so these are looked up in the host's own lists. */
export async function probe(ctx: Context): Promise<Probed> {
  const lookUp = async (wanted: Record<string, Feature[]>, module: string, file: string, field: string) => {
    try {
      const folder = dirname(createRequire(ctx.baseUrl).resolve(`@deepseek-ai/${module}/package.json`))
      const catalogue = await readFile(join(folder, file), 'utf8')
      const listed = new Set(
        Array.from(catalogue.matchAll(new RegExp(`\\b${field}: ['"]([\\w./-]+)`, 'g')), ([, name]) => name),
      )
      return Object.entries(wanted).flatMap(([name, features]) => (listed.has(name) ? [] : gap(name, features)))
    } catch {
      return null
    }
  }
  return {
    events: await lookUp(EVENTS, 'dsh-tool-cordis', 'lib/types/api-catalog.js', 'name'),
    slots: await lookUp(SLOTS, 'dsh-cordis-client-runner', 'lib/client.js', 'key'),
  }
}

function gap(name: string, serves: Serves[]): Gap[] {
  const features = [...new Set(serves.filter((feature) => feature !== null))]
  return features.length > 0 ? [{ name, features }] : []
}
