sotto_i18n::strings! {
    // The host
    connecting { en: "Connecting…", zh: "正在连接…" }
    offline { en: "Host not running", zh: "宿主未运行" }
    host_stopped { en: "The host was stopped. Sending a message starts it again.", zh: "宿主已停止。发送消息会重新启动它。" }
    host_unstable {
        en: "The host keeps ending. `sotto host logs` shows why; sending a message tries again.",
        zh: "宿主反复退出。可运行 `sotto host logs` 查看原因；发送消息会再试一次。",
    }

    // Sessions
    resume_with(session) { en: "Resume with: sotto -r {session}", zh: "继续这个会话：sotto -r {session}" }
    forked { en: "You are now in a copy of the session.", zh: "已切换到会话的副本。" }
    no_session { en: "There is no session yet. Send a message first.", zh: "还没有会话，请先发送一条消息。" }
    still_working { en: "The agent is still working. Stop it?", zh: "智能体还在工作，要停止吗？" }
    stop_it { en: "Stop it and its jobs", zh: "停止它和后台任务" }
    let_it_run { en: "Let it go on in the background", zh: "让它在后台继续" }
    stay { en: "Stay here", zh: "留在这里" }

    // Transcript
    earlier_hidden { en: "Earlier messages are not shown. The agent still has them.", zh: "更早的消息未显示，智能体仍然记得它们。" }
    thinking { en: "Thinking…", zh: "正在思考…" }
    thought { en: "Thought: ", zh: "思考：" }
    goal(phase) { en: "Goal ({phase})", zh: "目标（{phase}）" }
    goal_cleared { en: "Goal cleared", zh: "目标已清除" }
    subagent { en: "Subagent started", zh: "子智能体已启动" }
    compacting { en: "Compacting the conversation…", zh: "正在压缩对话…" }
    compacted(tokens) { en: "Compacted {tokens} tokens into a summary", zh: "已把 {tokens} token 压缩为摘要" }
    compaction_failed(why) { en: "Compaction failed: {why}", zh: "压缩失败：{why}" }
    retrying(seconds, count, why) { en: "Retrying in {seconds} s ({count}): {why}", zh: "{seconds} 秒后重试（{count}）：{why}" }
    lines_hidden(count) { en: "… {count} more lines", zh: "… 省略 {count} 行" }
    exit_code(code) { en: "exit {code}", zh: "退出码 {code}" }
    killed_by(signal) { en: "ended by {signal}", zh: "被 {signal} 终止" }
    one_line { en: "1 line", zh: "1 行" }
    several_lines(count) { en: "{count} lines", zh: "{count} 行" }
    lines_of(first, last, total) { en: "lines {first}–{last} of {total}", zh: "第 {first}–{last} 行，共 {total} 行" }
    found(count) { en: "{count} found", zh: "找到 {count} 处" }
    more_queued(count) { en: "and {count} more queued", zh: "另有 {count} 条在排队" }

    // Status line
    working(seconds) { en: "Working {seconds}s", zh: "工作中 {seconds}s" }
    preparing(tool, seconds) { en: "Preparing {tool} {seconds}s", zh: "正在准备 {tool} {seconds}s" }
    waiting_for_you { en: "Waiting for you", zh: "等你决定" }
    not_signed_in { en: "No key yet", zh: "尚未设置密钥" }
    read_only { en: "Read-only", zh: "只读" }
    plan { en: "plan", zh: "规划" }
    build { en: "build", zh: "执行" }
    context_used(percent) { en: "context {percent}%", zh: "上下文 {percent}%" }
    never_compacts { en: "no compaction", zh: "不会自动压缩" }
    cache_hits(percent) { en: "cache {percent}%", zh: "缓存 {percent}%" }
    jobs(count) { en: "jobs {count}", zh: "任务 {count}" }

    // Hints
    hint_send { en: "send", zh: "发送" }
    hint_queue { en: "queue", zh: "排队发送" }
    hint_newline { en: "new line", zh: "换行" }
    hint_rewrite { en: "rewrite", zh: "改写" }
    hint_undo { en: "undo", zh: "撤销" }
    hint_expand { en: "expand paste", zh: "展开粘贴" }
    hint_interrupt { en: "interrupt", zh: "中断" }
    hint_commands { en: "commands", zh: "命令" }
    hint_actions { en: "actions", zh: "操作" }
    hint_quit { en: "again to quit", zh: "再按一次退出" }
    hint_move { en: "move", zh: "移动" }
    hint_scroll { en: "scroll", zh: "滚动" }
    hint_choose { en: "choose", zh: "选择" }
    hint_confirm { en: "confirm", zh: "确认" }
    hint_cancel { en: "cancel", zh: "取消" }
    hint_close { en: "close", zh: "关闭" }
    hint_answer { en: "go to the choices", zh: "切到选项" }
    hint_own_answer { en: "answer with this", zh: "用这段话回答" }
    hint_tick { en: "tick", zh: "勾选" }
    hint_reject { en: "reject", zh: "拒绝" }
    hint_dismiss { en: "dismiss", zh: "不回答" }

    // Composer
    chip_lines(count) { en: "[pasted {count} lines]", zh: "[粘贴了 {count} 行]" }
    chip_chars(count) { en: "[pasted {count} characters]", zh: "[粘贴了 {count} 个字符]" }
    draft_set_aside(key) { en: "Draft put aside. Press {key} to get it back.", zh: "草稿已收起，按 {key} 可找回。" }
    drafts_unwritable(folder, why) {
        en: "Drafts and history cannot be saved in {folder}: {why}",
        zh: "无法在 {folder} 保存草稿和历史：{why}",
    }
    editor_failed(why) {
        en: "The editor did not finish, so the draft is unchanged. Check $VISUAL and $EDITOR. ({why})",
        zh: "编辑器没有正常结束，草稿未改动。请检查 $VISUAL 和 $EDITOR。（{why}）",
    }
    unknown_key(name) {
        en: "{name} in the keys settings is not a key that can be bound. Write keys like ctrl+j, alt+r or f2, with spaces between them.",
        zh: "keys 设置中的 {name} 不是可绑定的按键。请写成 ctrl+j、alt+r、f2 这样的形式，多个按键用空格分开。",
    }
    history { en: "History", zh: "历史" }
    nothing_found { en: "Nothing found", zh: "没有匹配项" }

    // The first screen
    teach_rewrite { en: "Rewrite a rough draft; code, paths and numbers are checked to stay", zh: "把随手写的草稿改清楚，并校验代码、路径和数字不变" }
    teach_files { en: "Mention a file. Drop or paste an image to attach it", zh: "引用文件；拖入或粘贴图片即可附加" }
    teach_plan { en: "Have the agent plan before it builds", zh: "让智能体先规划，再动手" }
    teach_resume { en: "Go back to a session, or /search all of them", zh: "回到之前的会话，或用 /search 搜索全部会话" }

    // Completion
    skill(about) { en: "skill · {about}", zh: "技能 · {about}" }
    hint_complete { en: "complete", zh: "补全" }
    hint_files { en: "files", zh: "文件" }
    hint_transcript { en: "transcript", zh: "完整记录" }

    // Images
    about_attach { en: "Attach an image, from a path or the clipboard", zh: "附加图片（来自路径或剪贴板）" }
    no_such_file(name) { en: "There is no file {name}.", zh: "找不到文件 {name}。" }
    cannot_attach(name, why) { en: "{name} cannot be attached: {why}", zh: "无法附加 {name}：{why}" }
    clipboard_has_no_image { en: "The clipboard holds no image.", zh: "剪贴板里没有图片。" }
    no_clipboard_tool {
        en: "Reading the clipboard needs wl-paste, xclip or pngpaste. Install one, or use /attach PATH.",
        zh: "读取剪贴板需要 wl-paste、xclip 或 pngpaste。请安装其中之一，或使用 /attach 路径。",
    }
    command_takes_no_images(name) { en: "/{name} takes no images. Delete them, or send them in a message.", zh: "/{name} 不接受图片。请删掉图片，或放在普通消息里发送。" }

    // The queue
    about_queue { en: "Edit, steer or remove a waiting message", zh: "编辑、插入或移除排队中的消息" }
    hint_steer { en: "steer", zh: "插入当前回合" }
    hint_waiting { en: "waiting messages", zh: "排队的消息" }
    queue_title { en: "Waiting messages", zh: "排队的消息" }
    queue_empty { en: "No message is waiting.", zh: "没有排队中的消息。" }
    queue_next { en: "queued", zh: "排队中" }
    queue_steering { en: "steering", zh: "即将插入" }
    queue_parked { en: "parked", zh: "已暂停" }
    queue_edit { en: "Edit", zh: "编辑" }
    queue_steer { en: "Send into the running turn", zh: "插入正在进行的回合" }
    queue_send { en: "Send now", zh: "现在发送" }
    queue_remove { en: "Remove", zh: "移除" }
    queue_removed { en: "Removed. Up brings its text back.", zh: "已移除，按 ↑ 可找回文字。" }
    edit_kept(why: Text) { en: "{why} Your edit is in the draft.", zh: "{why}修改后的内容已放入草稿。" }

    // Commands
    actions { en: "Actions", zh: "操作" }
    commands { en: "Commands", zh: "命令" }
    keys { en: "Keys", zh: "按键" }
    no_such_command(name) { en: "There is no command /{name}. /help lists them.", zh: "没有 /{name} 这个命令，/help 可查看全部命令。" }
    takes_no_argument(name) { en: "/{name} takes nothing after it. Send it alone.", zh: "/{name} 后面不能带内容，请单独发送。" }
    did_you_mean(name, similar) { en: "There is no command /{name}. Did you mean {similar}?", zh: "没有 /{name} 这个命令。是想用 {similar} 吗？" }
    about_editor { en: "Edit the draft in $EDITOR", zh: "用 $EDITOR 编辑草稿" }
    about_history { en: "Search earlier prompts", zh: "搜索历史输入" }
    about_expand { en: "Expand a paste", zh: "展开粘贴内容" }
    about_undo { en: "Undo", zh: "撤销" }
    about_redo { en: "Redo", zh: "重做" }
    about_status { en: "Show the session and its token use", zh: "查看会话状态和 token 用量" }
    about_compact { en: "Summarise the conversation to free context", zh: "压缩对话，腾出上下文" }
    about_plan { en: "Plan before building; /plan off ends it", zh: "先规划再执行；/plan off 退出" }
    about_goal { en: "Set, show or clear a goal", zh: "设置、查看或清除目标" }
    about_permission { en: "Show or set what the agent may do", zh: "查看或设置智能体的权限" }
    about_login { en: "Set an API key or endpoint", zh: "设置 API 密钥或接口" }
    about_help { en: "List commands and keys", zh: "查看命令和按键" }
    about_web { en: "Open this session in the browser", zh: "在浏览器中打开此会话" }
    web_address(url) { en: "The page is at this address, which also logs you in:\n{url}", zh: "页面地址如下，打开即可登录：\n{url}" }
    no_browser { en: "No browser could be started. Open the address in one.", zh: "无法启动浏览器，请手动打开上面的地址。" }
    about_detach { en: "Quit and let the agent go on", zh: "退出，让智能体继续工作" }
    about_quit { en: "Quit", zh: "退出" }
    confirm_full_access {
        en: "Full access switches off the sandbox and approvals for this session.",
        zh: "完全访问会关闭本会话的沙箱和审批。",
    }
    keep_permission { en: "Keep things as they are", zh: "保持不变" }
    grant_full_access { en: "Give full access", zh: "授予完全访问" }

    // Decisions
    approve(tool) { en: "Allow {tool}?", zh: "允许执行 {tool} 吗？" }
    asks_for { en: "It asks for ", zh: "请求的权限：" }
    reject { en: "Reject", zh: "拒绝" }
    allow_once { en: "Allow once", zh: "允许一次" }
    shown_above { en: "It is shown in full above.", zh: "完整内容见上方。" }
    review_plan { en: "Carry out this plan?", zh: "按这个计划执行吗？" }
    approve_plan { en: "Approve and start building", zh: "批准，开始执行" }
    keep_planning { en: "Keep planning", zh: "继续规划" }
    plan_feedback { en: "Say what to change…", zh: "提出修改意见…" }
    own_answer { en: "Write an answer…", zh: "自己写…" }
    your_answer { en: "Your answer", zh: "你的回答" }
    answered_elsewhere {
        en: "That question is no longer open. Your answer is in the draft.",
        zh: "这个问题已经结束，你写的回答已放入草稿。",
    }

    // Signing in
    sign_in { en: "Sign in to a model provider", zh: "连接模型服务" }
    use_deepseek { en: "DeepSeek API key", zh: "DeepSeek API 密钥" }
    use_endpoint { en: "OpenAI-compatible endpoint", zh: "兼容 OpenAI 的接口" }
    deepseek_key { en: "Paste your DeepSeek API key", zh: "粘贴你的 DeepSeek API 密钥" }
    key_help { en: "DSH stores it in a file that only you can read.", zh: "DSH 会把它存入只有你能读取的文件。" }
    endpoint_url { en: "Base URL", zh: "接口地址" }
    endpoint_url_help { en: "For example https://example.com/v1", zh: "例如 https://example.com/v1" }
    endpoint_key { en: "API key", zh: "API 密钥" }
    endpoint_key_help { en: "If the endpoint needs none, type any word.", zh: "如果接口不需要密钥，随便填一个英文单词即可。" }
    listing_models { en: "Asking the endpoint for its models…", zh: "正在获取模型列表…" }
    type_the_model(why: Text) { en: "The endpoint listed no models, so type its name. {why}", zh: "未能获取模型列表，请手动输入模型名称。{why}" }
    signed_in { en: "Key saved.", zh: "密钥已保存。" }

    // Usage
    title { en: "Title", zh: "标题" }
    session { en: "Session", zh: "会话" }
    model { en: "Model", zh: "模型" }
    preset { en: "Preset", zh: "预设" }
    permission { en: "Permission", zh: "权限" }
    context { en: "Context", zh: "上下文" }
    tokens_of_session { en: "Session tokens", zh: "本会话 token" }
    tokens_of_all { en: "All sessions", zh: "全部会话 token" }
    uncached { en: "uncached", zh: "未缓存" }
    cache_read { en: "cached", zh: "缓存读取" }
    cache_write { en: "to cache", zh: "缓存写入" }
    output { en: "output", zh: "输出" }
    total { en: "total", zh: "合计" }
    hit_rate { en: "hit rate", zh: "命中率" }
    official { en: "Official (agent)", zh: "官方（智能体）" }
    auxiliary { en: "Auxiliary", zh: "辅助（旁路调用）" }
    combined { en: "Combined", zh: "总计" }
    unreported(count) { en: "Side calls with no usage reported, not counted: {count}", zh: "另有 {count} 次旁路调用未报告用量，未计入。" }
    by_day { en: "Auxiliary by day", zh: "每日辅助用量" }
    peak(tokens) { en: "peak {tokens}", zh: "峰值 {tokens}" }
}

pub fn line_count(count: usize) -> sotto_i18n::Text {
    if count == 1 { one_line() } else { several_lines(count) }
}
