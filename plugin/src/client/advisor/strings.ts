import type { AdviceTier } from '../../generated/protocol'
import type { Strings, Text } from '../page/language'

export const STRINGS = {
  advisor: { en: 'Advisor', zh: '顾问' },
  pitfalls: { en: 'Pitfalls', zh: '陷阱' },
  verify: { en: 'Verify', zh: '待核实' },
  unconfirmed: (route: string) => ({ en: `${route} (unconfirmed)`, zh: `${route}（未确认）` }),
  notRecorded: { en: 'Model not recorded', zh: '未记录模型' },
  damaged: { en: 'This record is damaged.', zh: '这条记录已损坏。' },
  none: { en: 'The agent has not consulted the advisor in this session.', zh: '智能体还没有在这个会话中咨询过顾问。' },
} satisfies Strings

export const TIERS: Record<AdviceTier, Text> = {
  high: { en: 'Established', zh: '公认做法' },
  mid: { en: 'It depends', zh: '视情况而定' },
  low: { en: 'Speculative', zh: '推测' },
}
