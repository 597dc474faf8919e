import type { Strings } from '../page/language'

export const STRINGS = {
  rewrite: { en: 'Rewrite the draft', zh: '改写草稿' },
  stop: { en: 'Stop rewriting', zh: '停止改写' },
  rewriting: { en: 'Rewriting', zh: '正在改写' },
  rewritten: { en: 'Rewritten', zh: '已改写' },
  notRewritten: { en: 'Not rewritten', zh: '未改写' },
  undo: { en: 'Undo', zh: '撤销' },
  waiting: { en: 'Waiting for the model…', zh: '等待模型回复…' },
  unchanged: { en: 'The draft is clear as it is.', zh: '草稿已经很清楚，无需改写。' },
  stale: {
    en: 'The draft changed meanwhile, so the rewrite was not used.',
    zh: '草稿在改写期间有改动，改写结果未采用。',
  },
} satisfies Strings
