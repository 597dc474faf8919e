sotto_i18n::strings! {
    about_transcript { en: "Read and search the whole session", zh: "阅读和搜索整个会话" }
    about_copy { en: "Copy the last reply, or with `code` a code block of it", zh: "复制上一条回复；加 code 则复制其中的代码块" }
    about_export { en: "Save the session as Markdown or a ZIP", zh: "把会话导出为 Markdown 或 ZIP" }

    transcript { en: "Transcript", zh: "完整记录" }
    subagent { en: "Subagent", zh: "子智能体" }
    loading { en: "loading…", zh: "加载中…" }
    searching { en: "searching…", zh: "搜索中…" }
    following { en: "following", zh: "跟随中" }
    at_start { en: "start", zh: "开头" }
    at_end { en: "end", zh: "末尾" }
    approval_waits { en: "An approval is waiting. Press q to see it.", zh: "有操作等待你批准，按 q 返回查看。" }
    question_waits { en: "A question is waiting. Press q to see it.", zh: "有问题等待你回答，按 q 返回查看。" }
    cannot_read(why: Text) { en: "{why} Any key tries again.", zh: "{why} 按任意键重试。" }
    not_found(query) { en: "“{query}” is not in this session.", zh: "本会话中没有“{query}”。" }
    wrapped_to_start { en: "Reached the end and went on from the start.", zh: "已到末尾，从开头继续查找。" }
    wrapped_to_end { en: "Reached the start and went on from the end.", zh: "已到开头，从末尾继续查找。" }

    hint_search { en: "search", zh: "搜索" }
    hint_matches { en: "next, previous", zh: "下一处、上一处" }
    hint_select { en: "select", zh: "选择消息" }
    hint_unfold { en: "unfold", zh: "展开" }
    hint_fold { en: "fold", zh: "折叠" }
    hint_copy { en: "copy", zh: "复制" }
    hint_insert { en: "to draft", zh: "放入输入框" }
    hint_ends { en: "start, end", zh: "开头、末尾" }

    copy_usage { en: "Use /copy for the last reply, or /copy code for its code.", zh: "用 /copy 复制上一条回复，或用 /copy code 复制其中的代码。" }
    no_reply { en: "There is no finished reply to copy yet.", zh: "还没有已完成的回复可复制。" }
    no_code { en: "The last reply has no code block. /copy copies all of it.", zh: "上一条回复没有代码块，可用 /copy 复制全文。" }
    which_code { en: "Copy which code block?", zh: "复制哪个代码块？" }
    copied(count, tool) { en: "Copied {count} characters with {tool}.", zh: "已通过 {tool} 复制 {count} 个字符。" }
    sent_to_terminal(count) {
        en: "Sent {count} characters to your terminal's clipboard. If nothing pastes, allow OSC 52 in its settings.",
        zh: "已把 {count} 个字符发给终端的剪贴板。若粘贴不出，请在终端设置中允许 OSC 52。",
    }
    too_long_to_copy(size, limit) {
        en: "Not copied: it is {size} kB, and a terminal's clipboard takes {limit} kB. Use /export instead.",
        zh: "未复制：内容有 {size} kB，而终端剪贴板最多接受 {limit} kB。请改用 /export。",
    }

    export_as { en: "Export the session as", zh: "导出格式" }
    as_markdown { en: "Markdown, to read", zh: "Markdown，便于阅读" }
    as_zip { en: "ZIP of the host's logs and attachments", zh: "ZIP，含原始日志和附件" }
    file_exists(path) { en: "{path} already exists.", zh: "{path} 已存在。" }
    keep_it { en: "Keep it and export nothing", zh: "保留原文件，不导出" }
    replace_it { en: "Replace it", zh: "覆盖" }
    exporting { en: "Exporting…", zh: "正在导出…" }
    exported(path) { en: "Exported to {path}", zh: "已导出到 {path}" }
    cannot_export(path, why) {
        en: "Could not export to {path}: {why}. Check that its folder exists and can be written to.",
        zh: "无法导出到 {path}：{why}。请确认所在文件夹存在且可写。",
    }
    user { en: "User", zh: "用户" }
    agent { en: "Assistant", zh: "助手" }
    reasoning { en: "Reasoning", zh: "思考过程" }
    summary { en: "Summary of the conversation so far", zh: "此前对话的摘要" }
}
