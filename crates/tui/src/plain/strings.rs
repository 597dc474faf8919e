sotto_i18n::strings! {
    welcome {
        en: "Type a message and press Enter. End a line with a backslash to go on. /help lists the commands.",
        zh: "输入消息后按回车发送。行尾加反斜杠可以继续输入。/help 可查看命令。",
    }
    you { en: "You:", zh: "你：" }
    agent { en: "Agent:", zh: "智能体：" }
    tool { en: "Tool:", zh: "工具：" }
    tool_failed { en: "Tool failed:", zh: "工具失败：" }
    note { en: "Note:", zh: "提示：" }
    turn_done { en: "Done.", zh: "完成。" }
    to_do { en: "To do:", zh: "待办：" }
    in_progress { en: "In progress:", zh: "进行中：" }
    done { en: "Finished:", zh: "已完成：" }
    warning(text) { en: "Warning: {text}", zh: "警告：{text}" }
    error(text) { en: "Error: {text}", zh: "错误：{text}" }
    draft(text) { en: "Draft: {text}", zh: "草稿：{text}" }
    queued(text) { en: "Queued: {text}", zh: "排队中：{text}" }
    line_cut(bytes) {
        en: "The terminal cuts a line at {bytes} bytes, so this was not sent. Break it into lines, or save it as a file and name that.",
        zh: "终端会在 {bytes} 字节处截断一行，因此没有发送。请分成多行，或存成文件后告诉智能体路径。",
    }
    about_draft { en: "Press Enter to send it, or type other text for it.", zh: "按回车发送，或输入新的文字替换它。" }
    type_a_number { en: "Type a number.", zh: "请输入编号。" }
    type_numbers { en: "Type one number or several.", zh: "请输入一个或多个编号。" }
    number_or_cancel { en: "Type a number, or press Enter to cancel.", zh: "请输入编号，或直接按回车取消。" }
    number_or_search(count) {
        en: "{count} in all. Type a number, or words to narrow the list, or press Enter to cancel.",
        zh: "共 {count} 项。请输入编号，或输入文字筛选，或直接按回车取消。",
    }
    text_or_cancel { en: "Type it, or press Enter to cancel.", zh: "请输入，或直接按回车取消。" }
    end_of_transcript { en: "End of the transcript.", zh: "记录结束。" }
    enter_closes { en: "Press Enter to go on.", zh: "按回车继续。" }
}
