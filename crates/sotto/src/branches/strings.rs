sotto_i18n::strings! {
    about { en: "Show a session's questions and answers, or ask one again", zh: "查看会话的提问与回答，或重新提问" }
    help_edit { en: "Send TEXT, or standard input, in place of a turn's message, in a fork", zh: "在分支中用 TEXT（或标准输入）替换某一轮的消息并发送" }
    help_retry { en: "Ask a turn's question again in a session that remembers nothing", zh: "在没有记忆的新会话中重新提问某一轮" }
    help_undo { en: "Undo the last restore of files", zh: "撤销最近一次文件恢复" }
    help_back { en: "Go back to before the Nth last restore; an undo counts as one", zh: "回到倒数第 N 次恢复之前；撤销也算一次恢复" }
    help_full { en: "Show every linked conversation", zh: "显示所有相关对话" }
    help_turn { en: "The turn to ask again, from 1; by default the last", zh: "要重新提问的轮次，从 1 开始；默认为最后一轮" }
    help_restore { en: "Put the files back as they were before that turn", zh: "把文件恢复到该轮之前的状态" }
    help_keep { en: "Keep the files, and tell the model which have changed", zh: "保留文件，并告知模型哪些文件有改动" }
    help_force { en: "Also overwrite files that may not be the agent's work", zh: "同时覆盖可能并非出自智能体的文件" }
    wrong_flags {
        en: "--turn and one of --restore-files and --keep-files go with edit or retry.",
        zh: "--turn 以及 --restore-files、--keep-files（二选一）只能与 edit 或 retry 一起使用。",
    }
    blank { en: "The new message is blank. Give it after edit, or on standard input.", zh: "新消息是空的，请写在 edit 之后或通过标准输入提供。" }

    here { en: " (this conversation)", zh: "（本对话）" }
    irreversible { en: "Beyond the reach of a restore:", zh: "恢复无法撤销以下影响：" }
    restoring { en: "A restore:", zh: "恢复将会：" }
    item(what: Text) { en: "  {what}", zh: "  {what}" }
    creates(path) { en: "creates {path}", zh: "新建 {path}" }
    changes(path) { en: "changes {path}", zh: "修改 {path}" }
    deletes(path) { en: "deletes {path}", zh: "删除 {path}" }
    marked(what: Text, mark: Text) { en: "{what} ({mark})", zh: "{what}（{mark}）" }
    more(count) { en: "  and {count} more", zh: "  以及另外 {count} 个" }

    choose(list: Text) {
        en: "The workspace may not be as it was before that turn.\n{list}\nNothing was sent. Add --restore-files or --keep-files.",
        zh: "工作区可能已不是该轮之前的状态。\n{list}\n没有发送任何内容。请加上 --restore-files 或 --keep-files。",
    }
    only_keep(list: Text) {
        en: "Files have changed that no checkpoint can put back.\n{list}\nNothing was sent. Add --keep-files.",
        zh: "有文件发生了变化，且没有检查点可以恢复。\n{list}\n没有发送任何内容。请加上 --keep-files。",
    }
    needs_force(list: Text) {
        en: "{list}\nNo file was changed, because some may not be the agent's work. Add --force to overwrite them; that can be undone.",
        zh: "{list}\n其中有文件可能并非出自智能体，因此没有改动任何文件。如需覆盖请加上 --force，之后可以撤销。",
    }
    blocked(list: Text) {
        en: "{list}\nNo file was changed. Move aside whatever is in the way, and try again.",
        zh: "{list}\n没有改动任何文件。请先移开占用这些位置的内容，再重试。",
    }
    added(line) { en: "Added to the message: {line}", zh: "已在消息末尾加上：{line}" }
    restored(count) { en: "Files restored: {count}. `sotto branches undo` takes that back.", zh: "已恢复 {count} 个文件，可用 `sotto branches undo` 撤销。" }
    nothing_differs { en: "The files are already as they were before that restore.", zh: "文件已经与那次恢复之前一致。" }
}
