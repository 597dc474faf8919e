sotto_i18n::strings! {
    about_model { en: "Choose the model", zh: "选择模型" }
    about_effort { en: "Choose how hard the model thinks", zh: "选择推理强度" }
    about_preset { en: "Choose the tools of a new session", zh: "选择新会话的预设" }
    about_jobs { en: "Follow or stop jobs and subagents", zh: "查看或停止后台任务和子智能体" }
    about_settings { en: "Change Sotto's settings and keys", zh: "修改 Sotto 的设置和按键" }
    about_plugins { en: "List, install or remove plugins", zh: "查看、安装或移除插件" }
    about_doctor { en: "Check that everything works", zh: "检查运行环境" }

    default { en: "default", zh: "默认" }
    on { en: "on", zh: "开" }
    off { en: "off", zh: "关" }
    unusable(why) { en: "Not working: {why}", zh: "不可用：{why}" }
    no_such_choice(name) { en: "There is no {name}. Choose from the list.", zh: "没有 {name}，请从列表中选择。" }

    model_usage { en: "Write /model, /model NAME or /model NAME EFFORT.", zh: "用法：/model、/model 名称，或 /model 名称 推理强度。" }
    models_unreadable(provider, error) { en: "{provider} is not listed: {error}", zh: "未能列出 {provider}：{error}" }
    context_window(tokens) { en: "{tokens} context", zh: "上下文 {tokens}" }
    takes_images { en: "sees images", zh: "可识图" }
    text_only { en: "text only", zh: "纯文本" }
    no_efforts { en: "This model declares no efforts, so its provider decides.", zh: "当前模型没有声明推理强度，由提供方自行决定。" }
    effort_of(model) { en: "Effort of {model}", zh: "{model} 的推理强度" }
    use_model(model) { en: "Use {model}", zh: "使用 {model}" }
    this_session { en: "In this session only", zh: "仅用于当前会话" }
    as_default { en: "Here and in new sessions", zh: "用于当前会话，并设为默认" }
    session_model_saved(model) { en: "This session now uses {model}.", zh: "当前会话已改用 {model}。" }
    default_model_saved(model) { en: "The default is now {model}.", zh: "默认模型已改为 {model}。" }
    subagent_models { en: "Models for subagents…", zh: "子智能体的模型…" }
    subagents_may_use { en: "Models that the agent may give its subagents, in new sessions", zh: "新会话中，智能体可以为子智能体选用的模型" }
    parents_model { en: "Only its own", zh: "只用它自己的模型" }

    preset_standard { en: "every tool; right for most work", zh: "全部工具，适合日常工作" }
    preset_ptc { en: "calls its tools from code, many at a time", zh: "用代码成批调用工具" }
    preset_minimal { en: "little more than a shell", zh: "几乎只有 shell" }
    preset_cordis { en: "extends DSH itself with plugins", zh: "编写插件来扩展 DSH" }
    preset_saved(name) { en: "This session now uses the preset {name}.", zh: "当前会话已改用预设 {name}。" }

    reach_nothing { en: "changes nothing", zh: "不修改文件" }
    reach_workspace { en: "changes this folder", zh: "可修改当前目录" }
    reach_everything { en: "no sandbox", zh: "没有沙箱" }
    asks { en: "asks for more", zh: "越权前会询问" }
    never_asks { en: "never asks", zh: "从不询问" }
    confirm_full_access(name) {
        en: "{name} switches off the sandbox for this session. The agent can then change anything that you can.",
        zh: "{name} 会关闭当前会话的沙箱，你能改动的一切，智能体都能改动。",
    }

    jobs { en: "Jobs", zh: "任务" }
    no_jobs { en: "This session has no jobs or subagents.", zh: "当前会话没有后台任务或子智能体。" }
    subagent { en: "subagent", zh: "子智能体" }
    job_running { en: "running", zh: "运行中" }
    job_stopping { en: "stopping", zh: "正在停止" }
    job_completed { en: "finished", zh: "已完成" }
    job_killed { en: "stopped", zh: "已停止" }
    job_failed { en: "failed", zh: "失败" }
    job_ended { en: "ended", zh: "已结束" }
    job_unknown { en: "state unknown", zh: "状态未知" }
    open_transcript { en: "Open its transcript", zh: "查看它的记录" }
    stop { en: "Stop it", zh: "停止" }
    confirm_stop(job) { en: "Stop {job}? The agent is told, and may answer.", zh: "停止 {job}？智能体会收到通知，并可能作出回应。" }
    asked_to_stop(job) { en: "Told {job} to stop.", zh: "已要求 {job} 停止。" }
    no_output { en: "(no output)", zh: "（没有输出）" }
    earlier_output_left_out { en: "… earlier output is left out", zh: "… 更早的输出已省略" }
    hint_stop { en: "stop…", zh: "停止…" }
    hint_back { en: "back", zh: "返回" }

    settings { en: "Settings", zh: "设置" }
    changed { en: "changed", zh: "已修改" }
    empty { en: "(empty)", zh: "（空）" }
    type_a_value { en: "Type a new value…", zh: "输入新的值…" }
    now_and_default(now: Text, default: Text) { en: "now {now} · default {default}", zh: "当前 {now} · 默认 {default}" }
    allowed(values: Text) { en: "{values}", zh: "可填{values}" }
    key_names { en: "keys with spaces between them, such as ctrl+t f2", zh: "多个按键用空格分隔，例如 ctrl+t f2" }
    switches_both { en: "Enter switches both at once", zh: "按 Enter 同时开关两者" }
    setting_saved(key, value: Text) { en: "Saved: {key} is {value}.", zh: "已保存：{key} 为 {value}。" }

    plugins { en: "Plugins", zh: "插件" }
    plugin_yours { en: "yours", zh: "自行安装" }
    install_a_plugin { en: "Install a plugin…", zh: "安装插件…" }
    plugin_source { en: "Plugin to install", zh: "要安装的插件" }
    plugin_source_help {
        en: "A package name, a Git address or a path such as ./my-plugin. The host needs pnpm on its PATH.",
        zh: "可以是包名、Git 地址或 ./my-plugin 这样的路径。宿主的 PATH 中需要有 pnpm。",
    }
    confirm_install(source) {
        en: "Install {source}? A plugin runs outside the sandbox with your full rights, and can read your files and keys.",
        zh: "安装 {source}？插件在沙箱之外以你的全部权限运行，可以读取你的文件和密钥。",
    }
    install { en: "I trust it; install", zh: "我信任它，安装" }
    installing(source) { en: "Installing {source}…", zh: "正在安装 {source}…" }
    hint_cancel_install { en: "cancel the installation", zh: "取消安装" }
    enter_cancels_install { en: "Wait, or press Enter to cancel the installation.", zh: "请稍候，或按回车取消安装。" }
    install_cancelled {
        en: "Cancelled. If the plugin had already been fetched it is installed all the same, and /plugins lists it.",
        zh: "已取消。如果插件已经下载完毕，它仍会被安装，可在 /plugins 中查看。",
    }
    installed(name) { en: "Installed {name}.", zh: "已安装 {name}。" }
    confirm_remove(name) { en: "Remove {name}? Every session loses what it adds.", zh: "移除 {name}？所有会话都将失去它提供的功能。" }
    remove { en: "Remove it", zh: "移除" }
    removing(name) { en: "Removing {name}…", zh: "正在移除 {name}…" }
    removed(name) { en: "Removed {name}.", zh: "已移除 {name}。" }
    not_removable(name, owner) { en: "{name} is part of {owner} and cannot be removed here.", zh: "{name} 是 {owner} 的一部分，不能在这里移除。" }
    restart_host { en: "This takes effect after `sotto host stop`.", zh: "运行 `sotto host stop` 重启宿主后生效。" }

    checking { en: "Checking…", zh: "正在检查…" }
    doctor_failed(why) { en: "`sotto doctor` could not be run: {why}", zh: "无法运行 `sotto doctor`：{why}" }
}
