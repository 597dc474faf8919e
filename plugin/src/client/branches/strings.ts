import type { AnswerOrigin, FileFate } from '../../generated/protocol'
import type { Strings, Text } from '../page/language'

export const ORIGINS: Record<AnswerOrigin, Text> = {
  original: { en: 'Original', zh: '原始回答' },
  edited: { en: 'Edited question', zh: '修改提问' },
  regenerated: { en: 'Regenerated without memory', zh: '无记忆重新生成' },
}

export const FATES: Record<FileFate, Text> = {
  added: { en: 'Create', zh: '新建' },
  modified: { en: 'Change', zh: '修改' },
  removed: { en: 'Delete', zh: '删除' },
}

export const MARKS = {
  others: { en: 'Last changed by you or another session, it seems', zh: '最后可能由你或其他会话修改' },
  moved: { en: 'May be the only copy of an unrecorded file', zh: '可能是某个未记录文件的唯一副本' },
  both: { en: 'Also changed by you or another session', zh: '你或其他会话也改过' },
} satisfies Strings

export const STRINGS = {
  edit: { en: 'Edit in a branch', zh: '在分支中编辑' },
  regenerate: { en: 'Regenerate without memory', zh: '无记忆重新生成' },
  running: { en: 'A turn is running. Wait for it to end, or stop it.', zh: '有回合正在进行，请等它结束或先停止。' },
  blocked: (tools: string[]) => ({
    en: `This cannot be asked again: from this turn on the agent used ${tools.join(', ')}, and there is no checkpoint of the files.`,
    zh: `无法重新提问：从这一轮起智能体用过 ${tools.join('、')}，而且没有文件的检查点。`,
  }),
  notOpened: { en: 'The session did not open. Reload the page.', zh: '未能打开该会话，请刷新页面。' },

  editing: { en: 'Edit the message', zh: '编辑消息' },
  message: { en: 'The new message', zh: '新的消息' },
  editorHint: (key: string) => ({
    en: `${key} sends it in a branch. This conversation stays as it is.`,
    zh: `按 ${key} 在分支中发送，当前对话保持不变。`,
  }),
  attached: (names: string[]) => ({ en: `Sent with ${names.join(', ')}`, zh: `将连同 ${names.join('、')} 一起发送` }),
  send: { en: 'Send', zh: '发送' },

  previous: { en: 'Previous answer', zh: '上一个回答' },
  next: { en: 'Next answer', zh: '下一个回答' },
  otherAnswer: { en: 'Another answer', zh: '另一个回答' },
  notSeenHere: { en: 'From another conversation', zh: '来自其他对话' },
  open: { en: 'Go to its conversation', zh: '跳转到所在对话' },
  compare: { en: 'Compare answers', zh: '对比回答' },
  loading: { en: 'Loading…', zh: '加载中…' },
  answered: { en: 'Answered', zh: '已回答' },
  answering: { en: 'Answering…', zh: '回答中…' },
  stopped: { en: 'Stopped without an answer', zh: '未给出回答就停止了' },
  noFilesChanged: { en: 'No file changed.', zh: '没有改动文件。' },
  filesUnrecorded: { en: 'Its changes to files are not recorded.', zh: '没有记录它对文件的改动。' },

  tree: { en: 'Memory tree', zh: '记忆树' },
  openTree: { en: 'Open the memory tree', zh: '打开记忆树' },
  aboutTree: { en: 'Every question with all its answers', zh: '每个提问及其全部回答' },
  mode: { en: 'What the tree shows', zh: '显示范围' },
  stream: { en: 'Stream', zh: '当前链路' },
  full: { en: 'Full', zh: '全部' },
  noQuestions: { en: 'No questions yet.', zh: '还没有提问。' },
  earlier: { en: 'Show earlier questions', zh: '显示更早的提问' },
  turn: (turn: number) => ({ en: `Turn ${turn}`, zh: `第 ${turn} 轮` }),
  reading: { en: 'Reading', zh: '正在阅读' },
  here: { en: 'This conversation', zh: '本对话' },
  elsewhere: { en: 'Another conversation', zh: '其他对话' },
  summary: (question: string, answer: string) => ({
    en: `Q: ${question}\nA: ${answer}`,
    zh: `问：${question}\n答：${answer}`,
  }),
  deleteBranch: { en: 'Delete the branch', zh: '删除分支' },
  deleted: { en: 'The branch is deleted. Its session is in the archive.', zh: '分支已删除，其会话已归档。' },

  sinceTurn: { en: 'The workspace since that turn began', zh: '该轮开始以来工作区的变化' },
  branchFiles: { en: 'Use this conversation’s files?', zh: '使用这个对话的文件吗？' },
  undoRestore: { en: 'Undo the last restore', zh: '撤销上次恢复' },
  caution: (foreign: number) => ({
    en: `${foreign ? `A restore also overwrites ${files(foreign)} that may not be the agent’s work. ` : ''}You can undo a restore afterwards.`,
    zh: `${foreign ? `恢复也会覆盖 ${foreign} 个可能并非出自智能体的文件。` : ''}恢复之后可以撤销。`,
  }),
  nothingToRestore: { en: 'There is no file that a restore can put back.', zh: '没有可以恢复的文件。' },
  irreversible: { en: 'Beyond the reach of a restore', zh: '恢复无法撤销以下影响' },
  restoringWould: { en: 'Restoring would', zh: '恢复将会' },
  keepingAdds: { en: 'Keeping the files adds this line to the message', zh: '保留文件时，会在消息末尾加上这一行' },
  restoringAdds: { en: 'Restoring them adds this line to the message', zh: '恢复文件时，会在消息末尾加上这一行' },
  more: (count: number) => ({ en: `And ${count} more.`, zh: `以及另外 ${count} 个。` }),
  noDiff: { en: 'There is no text to compare, or too much.', zh: '没有可对比的文本，或文本过长。' },
  keep: { en: 'Keep the files', zh: '保持现状' },
  keepAndSend: { en: 'Keep and send', zh: '保留并发送' },
  sendAnyway: { en: 'Send anyway', zh: '仍然发送' },
  restore: { en: 'Restore', zh: '恢复' },
  restoreAndSend: { en: 'Restore and send', zh: '恢复并发送' },
  restored: (count: number) => ({ en: `Restored ${files(count)}`, zh: `已恢复 ${count} 个文件` }),
  undo: { en: 'Undo', zh: '撤销' },
  nothingDiffers: { en: 'The files are already as they were before that restore.', zh: '文件已经与那次恢复之前一致。' },
} satisfies Strings

function files(count: number): string {
  return count === 1 ? '1 file' : `${count} files`
}
