sotto_i18n::strings! {
    damaged_draft(path) {
        en: "The unsent draft {path} is damaged and was left as it is. Copy what you need from it, then delete it.",
        zh: "未发送的草稿 {path} 已损坏，文件保持原样。请从中复制需要的内容，然后删除它。",
    }
    damaged_history(path) {
        en: "Some lines of {path} are damaged and were skipped. Delete them, or the file, to end this notice.",
        zh: "{path} 中有些行已损坏，已跳过。删除这些行或整个文件后不再提示。",
    }
}
