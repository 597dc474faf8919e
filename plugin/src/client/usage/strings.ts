import type { Strings, Text } from '../page/language'

export const STRINGS = {
  counting: { en: 'Counting…', zh: '统计中…' },
  title: { en: 'Token usage', zh: 'Token 用量' },
  section: { en: 'Sotto usage', zh: 'Sotto 用量' },
  about: { en: 'Tokens of the agent and of side calls', zh: '智能体与旁路调用的 token 用量' },
  pill: (tokens: string) => ({ en: `Side calls ${tokens}`, zh: `旁路调用 ${tokens}` }),
  thisSession: { en: 'This session', zh: '当前会话' },
  allSessions: { en: 'All sessions', zh: '全部会话' },
  official: { en: 'Official', zh: '官方' },
  officialIs: { en: 'The agent itself', zh: '智能体自身' },
  auxiliary: { en: 'Auxiliary', zh: '辅助' },
  auxiliaryIs: { en: 'Sotto’s side calls', zh: 'Sotto 的旁路调用' },
  combined: { en: 'Combined', zh: '合计' },
  combinedIs: { en: 'Both together', zh: '两者之和' },
  uncached: { en: 'Uncached', zh: '未缓存' },
  cacheRead: { en: 'Cache read', zh: '缓存读取' },
  cacheWrite: { en: 'Cache write', zh: '缓存写入' },
  output: { en: 'Output', zh: '输出' },
  total: { en: 'Total', zh: '总计' },
  hitRate: { en: 'Cache hits', zh: '缓存命中' },
  byDay: { en: 'Side calls by day', zh: '每日旁路调用' },
  noCalls: { en: 'No side calls in the last fourteen days.', zh: '最近十四天没有旁路调用。' },
  unreported: (calls: number) => ({
    en: `The provider reported no usage for ${calls} of the calls, which are not counted.`,
    zh: `有 ${calls} 次调用的用量未由提供方报告，未计入。`,
  }),
} satisfies Strings

export const PURPOSES: Record<string, Text> = {
  rewrite: { en: 'Rewrite', zh: '改写' },
  clarify: { en: 'Clarify', zh: '澄清' },
  btw: { en: 'btw', zh: '顺便问' },
  advisor: { en: 'Advisor', zh: '顾问' },
  review: { en: 'Review', zh: '评审' },
  explain: { en: 'Explain', zh: '讲解' },
}
