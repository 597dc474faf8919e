import type { Strings } from '../page/language'

export const SHARED = {
  cancel: { en: 'Cancel', zh: '取消' },
  close: { en: 'Close', zh: '关闭' },
  copy: { en: 'Copy', zh: '复制' },
  copied: { en: 'Copied', zh: '已复制' },
  notCopied: { en: 'The browser did not allow copying.', zh: '浏览器不允许复制。' },
  retry: { en: 'Try again', zh: '重试' },
  code: { en: 'Code', zh: '代码' },
  wrap: { en: 'Wrap lines', zh: '自动换行' },
  unwrap: { en: 'Do not wrap lines', zh: '取消换行' },
  footnotes: { en: 'Footnotes', zh: '脚注' },
  collapse: { en: 'Show less', zh: '收起' },
  expand: (lines: number) => ({ en: `Show ${lines} more lines`, zh: `展开其余 ${lines} 行` }),
} satisfies Strings
