sotto_i18n::strings! {
    // Help
    about { en: "A native terminal for DeepSeek Harness", zh: "DeepSeek Harness 的原生终端" }
    help_prompt { en: "A first message for the agent", zh: "发给智能体的第一条消息" }
    help_print { en: "Run one turn and print the reply; piped input is appended", zh: "运行一个回合并输出回复；管道输入会附在后面" }
    help_continue { en: "Use the session last used in this folder", zh: "使用这个文件夹最近的会话" }
    help_resume { en: "Use this session; with no ID, choose from a list", zh: "使用指定的会话；不带 ID 时从列表中选择" }
    help_plain { en: "Append-only text with numbered choices, for screen readers", zh: "只追加的纯文本和编号选项，适合读屏软件" }
    help_json { en: "Print the result as JSON", zh: "以 JSON 输出结果" }
    help_rewrite { en: "Rewrite the draft on standard input in clearer words", zh: "把标准输入中的草稿改写得更清楚" }
    help_btw { en: "Ask about a conversation without adding to it", zh: "就某个对话提问，不影响对话本身" }
    help_sessions { en: "List sessions, or search what was said in them", zh: "列出会话，或搜索其中的对话内容" }
    help_usage { en: "Show token use, of all sessions or of one", zh: "查看全部会话或单个会话的 token 用量" }
    help_config { en: "List, read or change settings", zh: "列出、读取或修改设置" }
    help_host { en: "Manage the DSH host", zh: "管理 DSH 宿主" }
    help_web { en: "Open DSH's browser UI, with Sotto in it", zh: "打开带有 Sotto 的 DSH 浏览器界面" }
    help_no_open { en: "Only print the address", zh: "只打印地址" }
    help_port { en: "The port to listen on; any free one by default", zh: "监听的端口；默认任选一个空闲端口" }
    help_doctor { en: "Check what a conversation needs", zh: "检查对话所需的各项条件" }
    help_completions { en: "Print the completion script for a shell", zh: "输出指定 shell 的补全脚本" }
    help_install { en: "Fetch the pinned runtime and print its path", zh: "下载固定版本的运行时并输出其路径" }
    help_from { en: "Install from a wheel that you downloaded", zh: "从已下载的 wheel 文件安装" }
    help_start { en: "Start it now, unless it runs", zh: "立即启动宿主（如果尚未运行）" }
    help_status { en: "Show whether it runs, and where its socket is", zh: "查看运行状态和套接字位置" }
    help_stop { en: "Stop it and everything that it started", zh: "停止宿主及其启动的所有进程" }
    help_logs { en: "Print its log", zh: "输出宿主日志" }

    // Wrong usage
    plain_with_command {
        en: "--plain is for `sotto --plain` and `sotto clarify --plain`. Other commands print plain text already.",
        zh: "--plain 只用于 `sotto --plain` 和 `sotto clarify --plain`，其他命令本来就输出纯文本。",
    }
    needs_terminal {
        en: "The conversation needs a terminal. In a script, use `sotto -p PROMPT`.",
        zh: "对话界面需要在终端中运行。在脚本中请使用 `sotto -p 提示词`。",
    }
    no_prompt { en: "-p needs a prompt, as an argument or on standard input.", zh: "-p 需要提示词，可以作为参数或从标准输入传入。" }
    print_with_command {
        en: "-p cannot be used with a command. Put the prompt in quotes.",
        zh: "-p 不能和子命令一起使用，请给提示词加上引号。",
    }
    resume_needs_id { en: "Here -r needs a session ID.", zh: "这里的 -r 需要一个会话 ID。" }
    config_usage {
        en: "Use `sotto config`, `sotto config get KEY` or `sotto config set KEY VALUE`. Quote a value that has spaces.",
        zh: "用法：`sotto config`、`sotto config get 键` 或 `sotto config set 键 值`。值中有空格时请加引号。",
    }

    // Input and output
    cannot_read(why) { en: "Reading failed: {why}", zh: "读取失败：{why}" }
    cannot_write(why) { en: "The result could not be written: {why}", zh: "无法写出结果：{why}" }
    not_utf8 {
        en: "The input is not UTF-8 text. Convert it first, for example with `iconv -f GBK -t UTF-8` or `iconv -f UTF-16 -t UTF-8`.",
        zh: "输入不是 UTF-8 文本。请先转换编码，例如 `iconv -f GBK -t UTF-8` 或 `iconv -f UTF-16 -t UTF-8`。",
    }
    cannot_use_terminal(why) { en: "The terminal cannot be used: {why}", zh: "无法使用终端：{why}" }
    no_folder(why) { en: "The current folder cannot be used: {why}", zh: "无法使用当前文件夹：{why}" }
    folder_not_unicode(name) {
        en: "The host cannot work in {name}, whose name is not UTF-8. Rename it.",
        zh: "{name} 的名称不是 UTF-8，宿主无法在其中工作。请重命名。",
    }

    // One turn
    retrying(why) { en: "Retrying: {why}", zh: "正在重试：{why}" }
    approval_rejected(reason: Text) { en: "Rejected, as nobody is here to approve it. {reason}", zh: "无人审批，已拒绝。{reason}" }
    question_dismissed { en: "The agent asked a question, and nobody is here to answer it.", zh: "智能体提了一个问题，但无人回答。" }
    jobs_left(seconds, session) {
        en: "Background jobs or subagents are still at work and will be stopped in {seconds} s. To keep them, run `sotto -r {session}`.",
        zh: "仍有后台任务或子智能体在运行，将在 {seconds} 秒后停止。如需保留，请运行 `sotto -r {session}`。",
    }
    prompt_not_run {
        en: "The turn ahead ended early, so this prompt was not run. Send it again if it still applies.",
        zh: "前一个回合提前结束，这条提示词没有执行。如仍需要，请重新发送。",
    }

    // Side calls
    type_the_draft { en: "Type the draft, then Ctrl+D on an empty line.", zh: "请输入草稿，然后在空行按 Ctrl+D。" }
    rewritten_by(route) { en: "Rewritten by {route}.", zh: "由 {route} 改写。" }
    already_clear(route) { en: "The draft is already clear, says {route}.", zh: "{route} 认为草稿已经足够清楚，未作改动。" }
    answered_by(route) { en: "Answered by {route}.", zh: "由 {route} 回答。" }

    // The host
    host_running(version, pid, engine) { en: "DSH {version} is running (host {pid}, engine {engine}).", zh: "DSH {version} 正在运行（宿主 {pid}，引擎 {engine}）。" }
    host_without_engine(pid) { en: "The host ({pid}) is running, and its engine is not up yet.", zh: "宿主（{pid}）正在运行，引擎尚未就绪。" }
    host_not_running { en: "The host is not running.", zh: "宿主未运行。" }
    host_stopped { en: "The host has stopped.", zh: "宿主已停止。" }
    not_our_host {
        en: "Sotto did not start the host that serves this home. Stop it where it was started.",
        zh: "当前宿主不是由 Sotto 启动的，请在启动它的地方停止。",
    }
    places(home, socket, log) { en: "Home    {home}\nSocket  {socket}\nLog     {log}", zh: "主目录  {home}\n套接字  {socket}\n日志    {log}" }
    api_fine {
        en: "The host has every service, event and page slot that Sotto uses.",
        zh: "Sotto 用到的服务、事件和网页插槽，宿主都具备。",
    }
    api_unlisted {
        en: "This host's lists of its events and page slots could not be read, so not all were checked.",
        zh: "无法读取当前宿主的事件和网页插槽清单，部分项目未能检查。",
    }
    api_remedy(version) {
        en: "Unless you switched these off in the profile, upgrade Sotto or go back to DSH {version}.",
        zh: "如果这些不是你在 profile 中主动关闭的，请升级 Sotto，或换回 DSH {version}。",
    }
    settings_fine { en: "The settings are valid.", zh: "设置有效。" }
    provider_ready(route) { en: "The default model, {route}, is set up.", zh: "默认模型 {route} 已配置。" }
    provider_not_ready(route) {
        en: "The default model, {route}, has no API key. Run `sotto` to enter one, or set DEEPSEEK_API_KEY.",
        zh: "默认模型 {route} 还没有 API 密钥。请运行 `sotto` 输入密钥，或设置 DEEPSEEK_API_KEY。",
    }
    sandbox_fine { en: "The shell sandbox works.", zh: "shell 沙箱可用。" }
    store_fine { en: "Sotto's database opens.", zh: "Sotto 的数据库可以打开。" }
}
