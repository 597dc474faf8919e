sotto_i18n::strings! {
    about_new { en: "Start a new session", zh: "开始新会话" }
    about_resume { en: "Resume another session", zh: "继续另一个会话" }
    about_fork { en: "Go on in a copy of this session", zh: "在当前会话的副本中继续" }
    about_search { en: "Search all sessions", zh: "搜索全部会话" }
    about_rename { en: "Rename this session", zh: "重命名当前会话" }
    about_archive { en: "Archive this session and start a new one", zh: "归档当前会话并开始新会话" }

    new_title { en: "New title", zh: "新标题" }
    current_title(title) { en: "Now: {title}", zh: "当前：{title}" }
    renamed(title) { en: "Renamed to “{title}”.", zh: "已重命名为“{title}”。" }
    not_renamed(why: Text) { en: "Not renamed: {why}", zh: "未能重命名：{why}" }
    archived_it {
        en: "Archived; /resume brings it back. This is a new session.",
        zh: "已归档，可用 /resume 找回。现在是新会话。",
    }
    not_archived(why: Text) { en: "Not archived: {why}", zh: "未能归档：{why}" }

    search { en: "Search", zh: "搜索" }
    looking { en: "Looking…", zh: "正在查找…" }
    indexing(done, total) { en: "indexing {done}/{total}", zh: "正在索引 {done}/{total}" }
    no_sessions { en: "There are no sessions yet", zh: "还没有会话" }
    current { en: "current", zh: "当前" }
    archived { en: "archived", zh: "已归档" }
    unreadable { en: "unreadable", zh: "无法读取" }
    cannot_read(why) { en: "The host cannot read this session: {why}", zh: "宿主无法读取此会话：{why}" }
    hint_resume { en: "resume", zh: "继续" }
    hint_read { en: "read", zh: "查看" }

    resume { en: "Resume", zh: "继续会话" }
    new_session { en: "New session.", zh: "已开始新会话。" }
    running_now { en: "running", zh: "运行中" }
    just_now { en: "just now", zh: "刚刚" }
    minutes_ago(count) { en: "{count} min ago", zh: "{count} 分钟前" }
    hours_ago(count) { en: "{count} h ago", zh: "{count} 小时前" }
    days_ago(count) { en: "{count} days ago", zh: "{count} 天前" }
}
