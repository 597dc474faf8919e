import type { AnnotationIntent, EvidenceKind, InboxFilter, Severity } from '../../generated/protocol'
import type { Strings, Text } from '../page/language'

export const STRINGS = {
  review: { en: 'Review this reply', zh: '评审这条回复' },
  showReview: { en: 'Show the review', zh: '查看评审' },
  tab: { en: 'Review', zh: '评审' },
  aboutTab: { en: 'Notes on replies, their evidence, and advice', zh: '回复的批注、证据和顾问建议' },
  both: { en: 'Review and the advisor together', zh: '同时开关评审和顾问' },
  details: { en: 'Details', zh: '详情' },
  evidence: { en: 'Evidence', zh: '证据' },
  again: { en: 'Review again', zh: '重新评审' },
  stop: { en: 'Stop', zh: '停止' },
  noRefund: {
    en: 'Findings so far are kept. Tokens used are not refunded.',
    zh: '已有的发现会保留，已消耗的 token 不会退还。',
  },
  goToReply: { en: 'Go to the reply', zh: '定位到回复' },
  annotations: { en: 'Notes', zh: '批注' },
  points: { en: 'What was checked', zh: '核查了什么' },
  otherReviews: { en: 'Other reviews in this session', zh: '本会话的其他评审' },
  provisional: { en: 'Provisional', zh: '待复核' },
  refuted: (title: string) => ({ en: `Raised, then refuted: ${title}`, zh: `曾提出，复核时被推翻：${title}` }),
  noReason: { en: 'The critic gave no reason.', zh: '评审模型没有说明原因。' },
  intent: { en: 'What to do about it', zh: '处理意向' },
  advice: { en: 'Advice in this session', zh: '本会话的顾问建议' },
  spent: (requests: number, queries: number, tokens: number) => ({
    en: `requests ${requests} · queries ${queries} · ${tokens.toLocaleString('en')} tokens`,
    zh: `请求 ${requests} 次 · 查询 ${queries} 次 · ${tokens.toLocaleString('en')} token`,
  }),
  left: (seconds: number) => ({ en: `${seconds} s left`, zh: `剩余 ${seconds} 秒` }),
  took: (seconds: number) => ({ en: `${seconds} s`, zh: `用时 ${seconds} 秒` }),

  excerpt: (what: Text) => ({ en: `${what.en} (excerpt)`, zh: `${what.zh}（节选）` }),
  openCurrent: { en: 'Open current file', zh: '打开当前文件' },
  currentFile: { en: 'The file as it is now, not what the critic saw', zh: '文件的当前内容，并非评审模型当时所见' },
  backToEvidence: { en: 'Back to the evidence', zh: '返回证据' },

  noReviews: {
    en: 'No reviews yet. Start one with the button under a reply.',
    zh: '还没有评审。点击回复下方的按钮即可开始。',
  },
  damaged: { en: 'This review’s record is damaged.', zh: '这次评审的记录已损坏。' },
  notLoaded: (why: Text) => ({
    en: `Reviews could not be loaded, so what is shown may be out of date. ${why.en}`,
    zh: `无法加载评审，显示的内容可能已过时。${why.zh}`,
  }),
  malformed: { en: 'The answer was not understood. Reload the page.', zh: '无法解析返回的内容，请刷新页面。' },
  sync: { en: 'Sync again', zh: '重新同步' },
  replyMissing: { en: 'The original reply is not among those that this page shows.', zh: '在这个页面中找不到原回复。' },
  sessionMissing: {
    en: 'That review’s session cannot be opened. It may be archived.',
    zh: '无法打开这次评审所属的会话，它可能已被归档。',
  },
  mismatch: { en: 'The saved marks belong to other content of this review.', zh: '已保存的标记与这次评审的内容不符。' },
  reset: { en: 'Reset marks', zh: '重置标记' },

  fill: { en: 'Fill into composer', zh: '填入输入框' },
  include: { en: 'Include', zh: '选中' },
  draftNotEmpty: { en: 'Your draft is not empty', zh: '输入框里已有草稿' },
  aboutAppend: {
    en: 'The notes can go after it or in its place. Nothing is sent.',
    zh: '可以把批注追加在后面，也可以替换草稿。不会自动发送。',
  },
  append: { en: 'Append', zh: '追加' },
  replace: { en: 'Replace…', zh: '替换…' },
  askReplace: { en: 'Replace the draft?', zh: '替换草稿？' },
  aboutReplace: {
    en: 'Its text and inline references will go. Attachments stay.',
    zh: '草稿中的文字和行内引用会被覆盖，附件保留。',
  },
  replaceIt: { en: 'Replace', zh: '替换' },
  alreadyInDraft: { en: 'Your draft has these notes already.', zh: '草稿中已有这些批注。' },
  draftChanged: {
    en: 'The draft or the session changed, so nothing was written. Try again.',
    zh: '草稿或会话已变化，没有写入任何内容。请重试。',
  },
  composerBusy: {
    en: 'The composer is sending or holds a command. Try again after that.',
    zh: '输入框正在发送或处于命令状态，请稍后重试。',
  },

  inbox: { en: 'Review inbox', zh: '评审收件箱' },
  filter: { en: 'Filter', zh: '筛选' },
  scope: { en: 'Sessions', zh: '会话范围' },
  thisSession: { en: 'This session', zh: '当前会话' },
  allSessions: { en: 'All sessions', zh: '全部会话' },
  noneMatch: { en: 'No review matches this filter.', zh: '没有符合筛选条件的评审。' },
  refresh: { en: 'Refresh', zh: '刷新' },
  open: { en: 'Open', zh: '打开' },
  newer: { en: 'Newer', zh: '上一页' },
  older: { en: 'Older', zh: '下一页' },
} satisfies Strings

export const SEVERITIES: Record<Severity, Text> = {
  blocker: { en: 'Blocker', zh: '严重' },
  nit: { en: 'Nit', zh: '轻微' },
}

export const INTENTS: Record<AnnotationIntent, Text> = {
  pending: { en: 'Pending', zh: '待处理' },
  planned: { en: 'Planned', zh: '打算处理' },
  rejected: { en: 'Rejected', zh: '已驳回' },
}

export const FILTERS: Record<InboxFilter, Text> = {
  all: { en: 'All', zh: '全部' },
  ...INTENTS,
  unfinished: { en: 'Unfinished', zh: '未完成' },
}

export const STATES = {
  'not-started': { en: 'Not started', zh: '未开始' },
  investigating: { en: 'Checking', zh: '核查中' },
  challenging: { en: 'Being challenged', zh: '复核中' },
  failed: { en: 'Failed', zh: '核查失败' },
  defect: { en: 'Defect', zh: '确有问题' },
  cleared: { en: 'Cleared', zh: '已排除' },
  dismissed: { en: 'Rejected by you before', zh: '你此前已驳回' },
  unchecked: { en: 'Unchecked', zh: '未核实' },
} satisfies Strings

const NAMES = {
  en: 'Names seen at the review; a missing one proves nothing',
  zh: '评审时看到的名称；未列出不代表不存在',
}

export const KINDS: Record<EvidenceKind, Text> = {
  source: { en: 'The file as it was at the review', zh: '评审时的文件内容' },
  search: { en: 'A search at the review', zh: '评审时的搜索结果' },
  listing: NAMES,
  directory: NAMES,
  toolOutput: { en: 'Output recorded in the turn, not run again', zh: '该回合记录的输出，并未重新运行' },
  hostFact: { en: 'What the host logged', zh: '宿主记录的事实' },
  replyCode: { en: 'Code in the reply', zh: '回复中的代码' },
}
