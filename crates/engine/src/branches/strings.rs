sotto_i18n::strings! {
    blank { en: "The message is blank. Type what to ask instead.", zh: "消息是空的，请输入要改成的内容。" }
    no_question { en: "There is no question to ask again.", zh: "还没有可以重新提问的消息。" }
    no_such_turn(turn, last) { en: "There is no turn {turn}. This session has turns 1 to {last}.", zh: "没有第 {turn} 轮，这个会话只有第 1 到 {last} 轮。" }
    not_a_question {
        en: "That message was sent into a running turn. Edit the one that opened the turn.",
        zh: "这条消息是插入到进行中的回合里的，请改为编辑开启该回合的那条消息。",
    }
    turn_running { en: "A turn is running. Wait for it to end, or interrupt it.", zh: "有回合正在进行，请等它结束或先中断。" }
    blocked_by(tools: Text, why: Text) {
        en: "This cannot be asked again: from that turn on the agent used {tools}, and there is no checkpoint to tell what that did to the files. {why}",
        zh: "无法重新提问：从该回合起智能体用过 {tools}，而且没有检查点可以判断文件被改动了什么。{why}",
    }
    not_taken { en: "The host ended the turn before it took the message. Check the model and try again.", zh: "宿主在接收消息之前就结束了回合，请检查模型后重试。" }
    still_restored(why: Text) { en: "{why} The files were restored already; undo the restore to get them back.", zh: "{why} 文件已被恢复，撤销恢复即可找回。" }

    switched_off { en: "Checkpoints are off; the setting is branches.checkpoints.", zh: "检查点已关闭，对应设置为 branches.checkpoints。" }
    too_broad(folder) { en: "{folder} is too broad to record. Work in a project's own folder.", zh: "{folder} 范围太大，不会记录，请在项目自己的文件夹中工作。" }
    too_large(files, gib) {
        en: "The workspace has over {files} files or {gib} GiB. List what need not be recorded in a .gitignore.",
        zh: "工作区超过 {files} 个文件或 {gib} GiB，请把无需记录的内容写入 .gitignore。",
    }
    within_git { en: "This folder is part of Git's own data. Work in a working tree.", zh: "这个文件夹属于 Git 自己的数据，请在工作树中工作。" }
    too_slow {
        en: "Recording took longer than branches.waitMs allows. Only a folder's first recording is slow.",
        zh: "记录耗时超过了 branches.waitMs。一个文件夹只有首次记录较慢。",
    }
    no_checkpoint(why: Text) { en: "That turn has no checkpoint, so its files cannot be put back. {why}", zh: "该回合没有检查点，文件无法恢复。{why}" }
    damaged(store) {
        en: "A checkpoint in {store} is damaged, so no file was changed. Try again, or keep the files. If later checkpoints fail too, move that folder away.",
        zh: "{store} 中的检查点已损坏，没有改动任何文件。请重试，或保留当前文件。如果之后的检查点也出错，请移走该目录。",
    }
    disk_failed(error) { en: "No file was changed, because of this error: {error}", zh: "出现以下错误，没有改动任何文件：{error}" }
    unfinished(error) {
        en: "The restore stopped halfway ({error}) and could not be taken back. Nothing is lost: remove the cause, and it is taken back at the next start or restore.",
        zh: "恢复中途停止（{error}），且未能回退。内容没有丢失：排除原因后，下次启动或恢复时会自动回退。",
    }
    taken_back(folder) {
        en: "A restore in {folder} was interrupted, so the files that it had changed are back as they were before it. Restore again if you still want it.",
        zh: "{folder} 中的一次恢复被中断，它已改动的文件已回到恢复之前的状态。如仍需要，请重新恢复。",
    }
    changed_while_restoring(path) { en: "{path} changed during the restore, so all of it was taken back.", zh: "恢复过程中 {path} 发生了变化，已全部回退。" }
    files_changed { en: "The files have changed since they were checked. Look at them again.", zh: "检查之后文件又有变化，请重新查看。" }
    needs_force {
        en: "Restoring would overwrite files that may not be the agent's work. Add --force to do it; it can be undone.",
        zh: "恢复会覆盖可能并非出自智能体的文件。如需继续请加上 --force，之后可以撤销。",
    }
    folder_busy(session) {
        en: "The session {session} has a turn or a job running in this folder. Restore once it has ended.",
        zh: "会话 {session} 在这个文件夹中还有回合或后台任务在运行，请等它结束后再恢复。",
    }
    nothing_to_undo { en: "There is no such restore to undo in this folder.", zh: "这个文件夹中没有可撤销的恢复记录。" }

    command_ran(command) { en: "Any other effect of $ {command}", zh: "命令的其他影响：$ {command}" }
    earlier_commands(count) { en: "Any other effect of earlier commands ({count})", zh: "更早 {count} 条命令的其他影响" }
    tools_ran(tools: Text) { en: "Tools whose effects are unknown: {tools}", zh: "影响未知的工具：{tools}" }
    unrecorded_writes(paths: Text) { en: "Writes to files that are not recorded: {paths}", zh: "写入了未记录的文件：{paths}" }
    head_moved(then, now) { en: "Git's HEAD has moved from {then} to {now}", zh: "Git 的 HEAD 已从 {then} 移到 {now}" }
    in_the_way(paths: Text) { en: "Something unrecorded is now at {paths}", zh: "以下位置现在是未记录的内容：{paths}" }
    gone(paths: Text) { en: "Unrecorded and now gone, perhaps moved: {paths}", zh: "未记录且已不在原处（可能被移动）：{paths}" }
    mentions_changed(paths: Text) { en: "Mentioned files that have changed or cannot be checked: {paths}", zh: "消息提到的文件已变化或无法检查：{paths}" }
    mentions_late {
        en: "The files that this message mentions were not looked at when it was sent, so earlier changes to them may go unnoticed.",
        zh: "发送这条消息时没有记录它提到的文件，因此之前的改动可能无法发现。",
    }
    files_kept(paths: Text) {
        en: "(These files have changed since this was first asked, so read them before relying on them: {paths})",
        zh: "（以下文件在首次提问之后有过改动，使用前请先重新读取：{paths}）",
    }
    and_more(names: Text, count) { en: "{names} and {count} more", zh: "{names} 及另外 {count} 个" }

    no_such_answer { en: "That answer has been deleted.", zh: "该回答已被删除。" }
    original_stays { en: "The original answer is not a branch, and cannot be deleted.", zh: "原始回答不是分支，不能删除。" }
    branch_running { en: "That branch is still working. Delete it once it has ended.", zh: "该分支仍在运行，请等它结束后再删除。" }
}
