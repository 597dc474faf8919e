import type { Strings } from '../page/language'

export const STRINGS = {
  save: { en: 'Save', zh: '保存' },
  discard: { en: 'Discard', zh: '放弃修改' },
  saved: { en: 'Saved', zh: '已保存' },
  reset: { en: 'Reset', zh: '恢复默认' },
  unset: { en: 'Not set', zh: '未设置' },
  search: { en: 'Search settings', zh: '搜索设置' },
  nothing: { en: 'No setting matches.', zh: '没有匹配的设置。' },
  unsaved: (count: number) => ({ en: `Unsaved changes: ${count}`, zh: `${count} 项修改尚未保存` }),
} satisfies Strings
