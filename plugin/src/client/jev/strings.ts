import type { JevKeyState, JevReason, JevRelation } from '../../generated/protocol'
import type { Strings, Text } from '../page/language'

export const STRINGS = {
  key: { en: 'Jev key', zh: 'Jev 密钥' },
  keyHelp: (endpoint: string) => ({
    en: `Sent only to ${endpoint}. The host keeps it in a file that only you can read, not encrypted.`,
    zh: `只会发给 ${endpoint}。宿主会把它存入仅你可读的文件，不加密。`,
  }),
  saveAddressFirst: {
    en: 'Each address has its own key. Save the new address first.',
    zh: '每个地址使用各自的密钥，请先保存新地址。',
  },
  saveKey: { en: 'Save key', zh: '保存密钥' },
  clearKey: { en: 'Clear key', zh: '清除密钥' },
  notChecked: ({ en, zh }: Text) => ({ en: `Not checked: ${en}`, zh: `未核对：${zh}` }),
  disagrees: { en: 'Differs from the critic', zh: '与评审结论不一致' },
  usage: (input: number, output: number) => ({
    en: `${input} tokens in, ${output} out`,
    zh: `输入 ${input} token，输出 ${output}`,
  }),
  omitted: (count: number) => ({ en: `${count} more not sent`, zh: `另有 ${count} 条未发送` }),
  advisory: { en: 'Advisory: it changes nothing in the review.', zh: '仅供参考，不改变评审结果。' },
  contextOnly: {
    en: 'Compared only with the agent’s context. “Not enough to tell” does not mean wrong.',
    zh: '仅与智能体提供的背景比对；依据不足不代表建议有误。',
  },
} satisfies Strings

export const KEY_STATES: Record<JevKeyState, Text> = {
  saved: { en: 'Key saved', zh: '已保存密钥' },
  borrowed: { en: 'Using TYPESAFE_API_KEY', zh: '使用 TYPESAFE_API_KEY' },
  missing: { en: 'No key', zh: '未设置密钥' },
}

export const RELATIONS: Record<JevRelation, Text> = {
  supports: { en: 'Supported', zh: '支持' },
  contradicts: { en: 'Contradicted', zh: '矛盾' },
  insufficient: { en: 'Not enough to tell', zh: '依据不足' },
}

export const REASONS: Record<JevReason, Text> = {
  'no-exact-claim': { en: 'no exact claim', zh: '没有可核对的原话' },
  'sensitive-input': { en: 'it seems to hold a secret', zh: '疑似含有密钥' },
  'no-source-evidence': { en: 'no evidence that can be sent', zh: '没有可发送的证据' },
  'limited-evidence': { en: 'its evidence is cut short', zh: '证据不完整' },
  'input-too-large': { en: 'too large to send', zh: '内容过大' },
  disabled: { en: 'switched off meanwhile', zh: '核对中途被关闭' },
  'no-eligible-claims': { en: 'nothing to check', zh: '没有可核对的内容' },
  'invalid-config': { en: 'the key cannot be read', zh: '无法读取密钥' },
  'missing-key': { en: 'no key; set one in Settings', zh: '没有密钥，请在设置中填写' },
  'time-unavailable': { en: 'no time was left', zh: '剩余时间不足' },
  cancelled: { en: 'cancelled', zh: '已取消' },
  timeout: { en: 'no answer in time', zh: '等待超时' },
  'http-error': { en: 'the service refused; check the key and address', zh: '服务拒绝了请求，请检查密钥和地址' },
  'invalid-response': { en: 'the response was not valid', zh: '响应无效' },
  'transport-error': { en: 'the service cannot be reached', zh: '无法连接服务' },
}
