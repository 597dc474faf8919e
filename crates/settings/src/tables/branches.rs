use crate::Kind;
use crate::schema::table;

table! { branches: Branches, "branches", "Branches", "分支" {
    "checkpoints" checkpoints: bool = true, Kind::Switch,
        "Record the workspace around each turn, so that its files can be put back", "在每个回合前后记录工作区，以便恢复文件";
    "waitMs" wait_ms: u64 = 3_000_u64, Kind::Number(0, 600_000),
        "Milliseconds that a tool may wait for the recording; after that the turn goes on without one",
        "工具等待记录完成的最长毫秒数；超时后该回合不留检查点";
    "sendKey" send_key: String = "auto", Kind::OneOf(&["auto", "ctrl+enter", "cmd+enter"]),
        "Sends an edited message in the browser; auto is Cmd+Enter on macOS and Ctrl+Enter elsewhere",
        "在浏览器中发送编辑后消息的按键；auto 在 macOS 上是 Cmd+Enter，其他系统是 Ctrl+Enter";
}}
