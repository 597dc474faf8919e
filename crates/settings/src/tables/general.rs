//! Settings that belong to no one feature.

use sotto_i18n::Language;

use crate::Kind;
use crate::schema::table;

table! { ui: Ui, "ui", "Terminal appearance", "终端外观" {
    "language" language: String = "auto", Kind::OneOf(&["auto", "en", "zh"]),
        "Language of messages; auto follows the locale", "界面语言；auto 表示跟随系统区域设置";
    "theme" theme: String = "auto", Kind::OneOf(&["auto", "dark", "light", "ansi"]),
        "Colours; auto asks the terminal, and ansi uses only its 16", "配色；auto 表示询问终端，ansi 表示只用终端的 16 色";
}}

impl Ui {
    pub fn language(&self) -> Language {
        match self.language.as_str() {
            "en" => Language::English,
            "zh" => Language::Chinese,
            _ => Language::from_locale(),
        }
    }
}

table! { terminal: Terminal, "terminal", "Terminal", "终端" {
    "history" history: bool = true, Kind::Switch,
        "Keep sent prompts in a private file for Up and Ctrl+R", "把发送过的内容存入私有文件，供 ↑ 和 Ctrl+R 调出";
    "contextCriticalAt" context_critical_at: u64 = 80_u64, Kind::Number(1, 100),
        "Percentage of the context at which its gauge turns red", "上下文占用达到这个百分比时显示为红色";
    "notify" notify: bool = true, Kind::Switch,
        "Notify when a turn ends or waits while the window is not in focus", "窗口不在前台时，回合结束或等待决定就发出通知";
    "title" title: bool = true, Kind::Switch,
        "Show the session and its state in the window's title", "在窗口标题中显示会话及其状态";
}}

table! { search: Search, "search", "Search", "搜索" {
    "index" index: bool = true, Kind::Switch,
        "Keep a private copy of what was said, to search all sessions", "保存一份对话文本的私有副本，用于搜索全部会话";
}}

table! { host: Host, "host", "Background host", "后台宿主" {
    "idleSeconds" idle_seconds: u64 = 600_u64, Kind::Number(1, 604_800),
        "How long the host stays up with no client, turn or job", "没有客户端、回合和任务时，宿主继续运行的秒数";
    "orphanSeconds" orphan_seconds: u64 = 60_u64, Kind::Number(1, 86_400),
        "How long a turn and its jobs outlive a lost terminal", "终端断开后，回合及其任务继续运行的秒数";
    "renewMib" renew_mib: u64 = 400_u64, Kind::Number(0, 1_000_000),
        "MiB of memory past which a quiet host is restarted; 0 for never", "空闲宿主的内存超过多少 MiB 就重启；0 表示从不";
}}

table! { side_calls: SideCalls, "sideCalls", "Side-call limits", "旁路调用限额" {
    "maxConcurrent" max_concurrent: u64 = 16_u64, Kind::Number(1, 256),
        "Side calls that may run at once", "同时进行的旁路调用数上限";
    "sessionTokens" session_tokens: u64 = 5_000_000_u64, Kind::Number(0, 1_000_000_000_000),
        "Side-call tokens for one session", "单个会话的旁路调用 token 上限";
    "dailyTokens" daily_tokens: u64 = 20_000_000_u64, Kind::Number(0, 1_000_000_000_000),
        "Side-call tokens in any 24 hours", "任意 24 小时内的旁路调用 token 上限";
}}
