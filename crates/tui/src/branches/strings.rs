sotto_i18n::strings! {
    about_edit { en: "Edit the last message, or turn N's, and send it in a fork", zh: "编辑最后一条（或第 N 轮的）消息，在分支中发送" }
    about_retry { en: "Ask the last question, or turn N's, again with no memory", zh: "不带记忆重新提问最后一条（或第 N 轮的）消息" }
    about_tree { en: "Show every question with all its answers", zh: "查看每个提问及其全部回答" }
    about_undo { en: "Undo the last restore of files, or the Nth last", zh: "撤销最近一次（或倒数第 N 次）文件恢复" }
    takes_a_number(name) { en: "/{name} takes a number from 1, or nothing.", zh: "/{name} 只接受从 1 开始的数字，也可以不带参数。" }

    hint_edit { en: "edit", zh: "编辑" }
    hint_retry { en: "retry", zh: "重新生成" }
    hint_answers { en: "answers", zh: "其他回答" }
    hint_read { en: "read", zh: "阅读" }
    hint_compare { en: "compare", zh: "对比" }
    hint_open { en: "open", zh: "打开" }
    hint_delete { en: "delete", zh: "删除" }
    hint_back { en: "back", zh: "返回" }

    escape_again(key) { en: "Press {key} again to edit an earlier message", zh: "再按一次 {key} 编辑之前的消息" }
    which_to_edit { en: "Edit which message?", zh: "编辑哪条消息？" }
    turn(number) { en: "turn {number}", zh: "第 {number} 轮" }
    editing(turn) { en: "Edit turn {turn}", zh: "编辑第 {turn} 轮" }
    editing_help { en: "It goes to a fork. This conversation stays as it is.", zh: "将在分支中发送，当前对话保持不变。" }
    editing_help_with(names) { en: "It goes to a fork, with {names}. This conversation stays as it is.", zh: "将连同 {names} 在分支中发送，当前对话保持不变。" }
    checking { en: "Checking the files…", zh: "正在检查文件…" }
    branching { en: "Making the branch…", zh: "正在创建分支…" }
    cancelled { en: "Cancelled.", zh: "已取消。" }
    edited(turn) { en: "Now in a fork, with turn {turn} edited. /tree has every answer.", zh: "已进入分支，第 {turn} 轮已修改。用 /tree 查看全部回答。" }
    retried(turn) { en: "Now in a new session that has only turn {turn}'s question. /tree has every answer.", zh: "已进入新会话，其中只有第 {turn} 轮的提问。用 /tree 查看全部回答。" }
    opened { en: "Now in that answer's conversation.", zh: "已进入该回答所在的对话。" }

    since_turn(turn) { en: "The workspace since turn {turn} began", zh: "第 {turn} 轮开始以来工作区的变化" }
    branch_files { en: "This conversation left the files otherwise", zh: "这个对话留下的文件与现在不同" }
    before_the_restore { en: "Back to before the restore", zh: "回到恢复之前" }
    irreversible { en: "Beyond the reach of a restore", zh: "恢复无法撤销以下影响" }
    restoring_would { en: "Restoring would", zh: "恢复将会" }
    keeping_adds { en: "Keeping the files adds this line to the message", zh: "保留文件时，会在消息末尾加上这一行" }
    restoring_adds { en: "Restoring them adds this line to the message", zh: "恢复文件时，会在消息末尾加上这一行" }
    blocked { en: "No file can be restored. Move aside whatever is in the way.", zh: "没有可以恢复的文件，请先移开占用这些位置的内容。" }
    create { en: "create", zh: "新建" }
    change { en: "change", zh: "修改" }
    delete { en: "delete", zh: "删除" }
    no_diff { en: "binary or long", zh: "二进制或过长" }
    more_lines(count) { en: "… {count} more lines", zh: "… 还有 {count} 行" }
    more_files(count) { en: "… and {count} more", zh: "… 以及另外 {count} 个" }

    what_of_the_files { en: "What about the files?", zh: "如何处理文件？" }
    cancel { en: "Cancel", zh: "取消" }
    back_to_editing { en: "Back to editing", zh: "返回编辑" }
    restore_and_send { en: "Restore them and send", zh: "恢复文件并发送" }
    keep_and_send { en: "Keep them and send", zh: "保留文件并发送" }
    send_anyway { en: "No recorded file differs; send", zh: "记录的文件没有变化，直接发送" }
    restore { en: "Restore them", zh: "恢复文件" }
    keep { en: "Keep them as they are", zh: "保持现状" }
    can_be_undone { en: "can be undone", zh: "可以撤销" }
    overwrites_others(count) { en: "overwrites {count} marked ! too; can be undone", zh: "也会覆盖 {count} 个标有 ! 的文件，可以撤销" }
    restored(count) { en: "Files restored: {count}. /undo-restore takes that back.", zh: "已恢复 {count} 个文件，可用 /undo-restore 撤销。" }
    nothing_differs { en: "The files are already as they were before that restore.", zh: "文件已经与那次恢复之前一致。" }

    tree { en: "Memory tree", zh: "记忆树" }
    stream { en: "stream", zh: "当前链路" }
    full { en: "full", zh: "全部" }
    show_stream { en: "Show only what leads here", zh: "只显示当前链路" }
    show_full { en: "Show every linked conversation", zh: "显示所有相关对话" }
    no_questions { en: "No questions yet.", zh: "还没有提问。" }
    being_read { en: "reading", zh: "正在阅读" }
    here { en: "this conversation", zh: "本对话" }
    elsewhere { en: "another conversation", zh: "其他对话" }
    answering { en: "answering", zh: "回答中" }
    no_reply { en: "No answer.", zh: "没有回答。" }
    no_files_changed { en: "No file changed.", zh: "没有改动文件。" }
    files_unrecorded { en: "Its changes to files are not recorded.", zh: "没有记录它对文件的改动。" }
    delete_which(question) { en: "Delete this answer to “{question}”?", zh: "删除“{question}”的这个回答？" }
    delete_branch { en: "Delete the branch", zh: "删除分支" }
    stays_archived { en: "its session stays on disk, archived", zh: "会话仍保留在磁盘上，并被归档" }
    deleted { en: "The branch is deleted. Its session is in the archive.", zh: "分支已删除，其会话已归档。" }
}
