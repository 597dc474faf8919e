import type { Strings } from '../page/language'

export const STRINGS = {
  title: { en: 'By the way', zh: '顺便问' },
  tab: { en: 'btw', zh: '顺便问' },
  about: { en: 'Ask about the conversation without adding to it', zh: '顺便问一句，不进入对话' },
  hint: { en: 'Your question', zh: '你的问题' },
  open: { en: 'Ask a side question', zh: '顺便问一句' },
  staysOut: {
    en: 'Ask about this conversation, even while the agent works. It sees neither the question nor the answer, and nothing is saved.',
    zh: '随时就当前对话提问，智能体工作时也可以。它看不到这里的问答，内容也不会保存。',
  },
  question: { en: 'Side question', zh: '要问的问题' },
  askHere: { en: 'Ask about this conversation', zh: '就当前对话提问' },
  followUpHere: { en: 'Ask a follow-up', zh: '继续追问' },
  ask: { en: 'Ask', zh: '提问' },
  stop: { en: 'Stop answering', zh: '停止回答' },
  thinking: { en: 'Thinking…', zh: '思考中…' },
  copy: { en: 'Copy the answer', zh: '复制回答' },
  insert: { en: 'Put in the draft', zh: '放入输入框' },
  inserted: { en: 'Added to the draft', zh: '已放入输入框' },
  notInserted: { en: 'The composer is busy. Try again in a moment.', zh: '输入框正忙，请稍后再试。' },
  startOver: { en: 'Start over', zh: '重新开始' },
  noSidebar: {
    en: 'The sidebar cannot open here. Send a message first, or use `sotto btw` in a terminal.',
    zh: '这里无法打开侧栏。请先发送一条消息，或在终端中使用 `sotto btw`。',
  },
} satisfies Strings
