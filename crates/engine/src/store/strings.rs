sotto_i18n::strings! {
    failed(path, why) {
        en: "{path} could not be used ({why}). Check that its disk has room and that you may write to it, then try again.",
        zh: "无法使用 {path}（{why}）。请确认磁盘还有空间且你有写入权限，然后重试。",
    }
    read_only(path) {
        en: "{path} is read-only, so side calls and checkpoints are off. Make it writable and try again.",
        zh: "{path} 是只读的，旁路调用和检查点已停用。请为它加上写入权限后重试。",
    }
    damaged(path, why) {
        en: "{path} is damaged ({why}), so side calls and checkpoints are off. It was left as it is. To start a new one, run `sotto host stop` and move it away with its -wal file.",
        zh: "{path} 已损坏（{why}），旁路调用和检查点已停用，文件保持原样。如需重新建立，请运行 `sotto host stop`，再把它连同 -wal 文件一起移走。",
    }
    too_new(path) {
        en: "{path} was written by a newer version of Sotto, so side calls and checkpoints are off. Upgrade Sotto.",
        zh: "{path} 由更新版本的 Sotto 写入，旁路调用和检查点已停用。请升级 Sotto。",
    }
}
