sotto_i18n::strings! {
    unknown_key(key) {
        en: "There is no setting {key}. `sotto config` lists them.",
        zh: "没有 {key} 这项设置。运行 `sotto config` 可查看全部设置。",
    }
    ignored_key(key, path) {
        en: "{key} in {path} is not a setting and has no effect. `sotto config` lists them.",
        zh: "{path} 中的 {key} 不是有效的设置，已忽略。运行 `sotto config` 可查看全部设置。",
    }
    wrong_value(key, expected: Text, found) { en: "{key} takes {expected}, not {found}", zh: "{key} 应为{expected}，而不是 {found}" }
    not_a_table(name) { en: "{name} must be a table, written [{name}]", zh: "{name} 应为一张表，写作 [{name}]" }
    a_switch { en: "true or false", zh: " true 或 false" }
    a_number(low, high) { en: "a whole number from {low} to {high}", zh: " {low} 到 {high} 之间的整数" }
    or_auto(other: Text) { en: "{other}, or \"auto\"", zh: "{other}或 \"auto\"" }
    a_fraction(low, high) { en: "a number from {low} to {high}", zh: " {low} 到 {high} 之间的小数" }
    some_folders(most) { en: "a list of up to {most} absolute paths", zh: "最多 {most} 个绝对路径组成的列表" }
    some_text { en: "text in quotes", zh: "带引号的文本" }
    one_of(names) { en: "one of {names}", zh: " {names} 之一" }
    full_width(character) {
        en: "The full-width {character} there must be typed as its ASCII form.",
        zh: "这里的全角符号 {character} 需要改成半角。",
    }
    no_break_space {
        en: "That line has a no-break space, as text from a web page does. Type its spaces again.",
        zh: "这一行含有不换行空格，从网页复制的文本常会这样。请重新输入其中的空格。",
    }
    malformed(path, why: Text) {
        en: "The settings cannot be read. Correct or delete {path}:\n{why}",
        zh: "无法读取设置，请修正或删除 {path}：\n{why}",
    }
    stale(path) {
        en: "{path} was changed by someone else meanwhile, so nothing was saved. Try again.",
        zh: "{path} 刚被其他程序修改过，本次未保存，请重试。",
    }
    too_large(mib) { en: "The file may have at most {mib} MiB.", zh: "文件不能超过 {mib} MiB。" }
    not_utf8 { en: "It is not UTF-8. Save it in that encoding.", zh: "文件不是 UTF-8 编码，请另存为 UTF-8。" }
    unwritable(path, why: Text) { en: "{path} could not be saved: {why}", zh: "无法保存 {path}：{why}" }
}
