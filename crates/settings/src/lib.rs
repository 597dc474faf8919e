//! Every setting, typed once, and the file that holds them.
//!
//! The file is small, so readers load it when they need it and a change applies without a restart.

mod file;
mod schema;
mod strings;

pub use file::SettingsFile;
pub use schema::{Field, Kind, Value};
use sotto_i18n::Language;

schema::settings! {
    "ui" ui: Ui {
        "language" language: String = "auto", Kind::OneOf(&["auto", "en", "zh"]),
            "Language of messages; auto follows the locale", "界面语言；auto 表示跟随系统区域设置";
        "theme" theme: String = "auto", Kind::OneOf(&["auto", "dark", "light", "ansi"]),
            "Colours; auto asks the terminal, and ansi uses only its 16", "配色；auto 表示询问终端，ansi 表示只用终端的 16 色";
    }
    "terminal" terminal: Terminal {
        "history" history: bool = true, Kind::Switch,
            "Keep sent prompts in a private file for Up and Ctrl+R", "把发送过的内容存入私有文件，供 ↑ 和 Ctrl+R 调出";
        "contextCriticalAt" context_critical_at: u64 = 80_u64, Kind::Number(1, 100),
            "Percentage of the context at which its gauge turns red", "上下文占用达到这个百分比时显示为红色";
        "notify" notify: bool = true, Kind::Switch,
            "Notify when a turn ends or waits while the window is not in focus", "窗口不在前台时，回合结束或等待决定就发出通知";
        "title" title: bool = true, Kind::Switch,
            "Show the session and its state in the window's title", "在窗口标题中显示会话及其状态";
    }
    "search" search: Search {
        "index" index: bool = true, Kind::Switch,
            "Keep a private copy of what was said, to search all sessions", "保存一份对话文本的私有副本，用于搜索全部会话";
    }
    "host" host: Host {
        "idleSeconds" idle_seconds: u64 = 600_u64, Kind::Number(1, 604_800),
            "How long the host stays up with no client, turn or job", "没有客户端、回合和任务时，宿主继续运行的秒数";
        "orphanSeconds" orphan_seconds: u64 = 60_u64, Kind::Number(1, 86_400),
            "How long a turn and its jobs outlive a lost terminal", "终端断开后，回合及其任务继续运行的秒数";
    }
    "sideCalls" side_calls: SideCalls {
        "maxConcurrent" max_concurrent: u64 = 16_u64, Kind::Number(1, 256),
            "Side calls that may run at once", "同时进行的旁路调用数上限";
        "sessionTokens" session_tokens: u64 = 5_000_000_u64, Kind::Number(0, 1_000_000_000_000),
            "Side-call tokens for one session", "单个会话的旁路调用 token 上限";
        "dailyTokens" daily_tokens: u64 = 20_000_000_u64, Kind::Number(0, 1_000_000_000_000),
            "Side-call tokens in any 24 hours", "任意 24 小时内的旁路调用 token 上限";
    }
    "rewrite" rewrite: Rewrite {
        "systemPrompt" system_prompt: String = "", Kind::Text,
            "Replaces the built-in instruction", "替换内置的改写指令";
        "followSession" follow_session: bool = true, Kind::Switch,
            "Use the conversation's model; when off, always use the pair below", "使用当前对话的模型；关闭后始终使用下面指定的模型";
        "provider" provider: String = "", Kind::Text,
            "Provider of the fixed or fallback model", "固定或备用模型的提供方";
        "model" model: String = "", Kind::Text,
            "The fixed or fallback model", "固定或备用的模型";
        "reasoningEffort" reasoning_effort: String = "low", Kind::Text,
            "An effort that the model offers; none sends no effort", "模型支持的推理强度；none 表示不指定";
        "maxOutputTokens" max_output_tokens: Option<u64> = None, Kind::NumberOrAuto(1, 200_000),
            "Output limit; auto sizes it to the draft", "输出 token 上限；auto 表示按草稿长度决定";
        "timeoutMs" timeout_ms: u64 = 60_000_u64, Kind::Number(1_000, 600_000),
            "Deadline in milliseconds", "超时时间（毫秒）";
    }
    "keys" keys: Keys {
        "send" send: String = "enter", Kind::Text, "Send", "发送";
        "newline" newline: String = "ctrl+j shift+enter alt+enter", Kind::Text, "New line", "换行";
        "palette" palette: String = "ctrl+x", Kind::Text, "Actions", "操作面板";
        "interrupt" interrupt: String = "esc", Kind::Text, "Interrupt the agent", "中断智能体";
        "clear" clear: String = "ctrl+c", Kind::Text, "Put the draft aside; if empty, interrupt or quit", "收起草稿；草稿为空时中断或退出";
        "quit" quit: String = "ctrl+d", Kind::Text, "Quit, or delete forward in a draft", "退出；有草稿时向后删除";
        "suspend" suspend: String = "ctrl+z", Kind::Text, "Suspend", "挂起";
        "searchHistory" search_history: String = "ctrl+r", Kind::Text, "Search history", "搜索历史";
        "editor" editor: String = "ctrl+g", Kind::Text, "Edit in $EDITOR", "用 $EDITOR 编辑";
        "rewrite" rewrite: String = "alt+r", Kind::Text, "Rewrite the draft", "改写草稿";
        "steer" steer: String = "ctrl+s", Kind::Text, "Send into the running turn", "插入正在进行的回合";
        "transcript" transcript: String = "ctrl+o", Kind::Text, "Open the transcript", "打开完整记录";
        "togglePlan" toggle_plan: String = "shift+tab", Kind::Text, "Switch between plan and build", "切换规划和执行";
        "pasteImage" paste_image: String = "ctrl+v alt+v", Kind::Text, "Attach the clipboard's image", "附加剪贴板中的图片";
        "undo" undo: String = "ctrl+_", Kind::Text, "Undo", "撤销";
        "redo" redo: String = "alt+_", Kind::Text, "Redo", "重做";
        "expandPaste" expand_paste: String = "alt+p", Kind::Text, "Expand a paste", "展开粘贴内容";
        "left" left: String = "left ctrl+b", Kind::Text, "Left", "左移";
        "right" right: String = "right ctrl+f", Kind::Text, "Right", "右移";
        "up" up: String = "up ctrl+p", Kind::Text, "Up, or an older prompt", "上移，或上一条历史";
        "down" down: String = "down ctrl+n", Kind::Text, "Down, or a newer prompt", "下移，或下一条历史";
        "wordLeft" word_left: String = "alt+b ctrl+left alt+left", Kind::Text, "Word left", "左移一个词";
        "wordRight" word_right: String = "alt+f ctrl+right alt+right", Kind::Text, "Word right", "右移一个词";
        "lineStart" line_start: String = "ctrl+a home", Kind::Text, "Start of line", "行首";
        "lineEnd" line_end: String = "ctrl+e end", Kind::Text, "End of line", "行尾";
        "backspace" backspace: String = "backspace shift+backspace ctrl+h", Kind::Text, "Delete back", "向前删除";
        "delete" delete: String = "delete", Kind::Text, "Delete forward", "向后删除";
        "deleteWordBack" delete_word_back: String = "ctrl+w alt+backspace ctrl+backspace", Kind::Text, "Cut the word before", "剪切前一个词";
        "deleteWordForward" delete_word_forward: String = "alt+d", Kind::Text, "Cut the word after", "剪切后一个词";
        "killToStart" kill_to_start: String = "ctrl+u", Kind::Text, "Cut to the start of the line", "剪切到行首";
        "killToEnd" kill_to_end: String = "ctrl+k", Kind::Text, "Cut to the end of the line", "剪切到行尾";
        "yank" yank: String = "ctrl+y", Kind::Text, "Paste what was cut", "粘贴剪切的内容";
        "transpose" transpose: String = "ctrl+t", Kind::Text, "Swap two characters", "交换两个字符";
    }
}

impl Ui {
    pub fn language(&self) -> Language {
        match self.language.as_str() {
            "en" => Language::English,
            "zh" => Language::Chinese,
            _ => Language::from_locale(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_every_setting() {
        let row = |field: &Field| {
            let default = match field.get(&Settings::default()).to_string() {
                empty if empty.is_empty() => empty,
                value => format!("`{value}`"),
            };
            let takes = if matches!(field.kind, Kind::Text) { "text".into() } else { field.kind.expects().en };
            format!("| `{}` | {default} | {takes} | {} |\n", field.key(), field.about().en)
        };
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/settings.md");
        let page = std::fs::read_to_string(path).unwrap();
        let (prose, _) = page.split_once("|---|---|---|---|\n").unwrap();
        let current = format!("{prose}|---|---|---|---|\n{}", Settings::FIELDS.iter().map(row).collect::<String>());
        if page != current {
            std::fs::write(path, current).unwrap();
            panic!("docs/settings.md was out of date and has been regenerated; commit it");
        }
    }
}
