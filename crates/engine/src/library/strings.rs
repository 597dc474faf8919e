sotto_i18n::strings! {
    search_off {
        en: "Search is off. Switch it on with `sotto config set search.index on`.",
        zh: "搜索已关闭。运行 `sotto config set search.index on` 即可开启。",
    }
    index_failed(path, why) {
        en: "The index of sessions, {path}, could not be used ({why}). Try again and it is rebuilt.",
        zh: "无法使用会话索引 {path}（{why}）。重试即可重建索引。",
    }
    last_unreadable(why) {
        en: "The host cannot read the last session in this folder ({why}). Choose another with `sotto -r`.",
        zh: "宿主无法读取此目录的上一个会话（{why}）。请用 `sotto -r` 选择其他会话。",
    }
}
