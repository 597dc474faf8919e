sotto_i18n::strings! {
    disconnected { en: "The connection to the host was lost. Try again.", zh: "与宿主的连接已断开，请重试。" }
    unresponsive {
        en: "The engine does not answer. Run `sotto host stop`, then try again.",
        zh: "引擎没有响应。请运行 `sotto host stop` 后重试。",
    }
    cancelled { en: "Cancelled.", zh: "已取消。" }
    unknown_method(name) { en: "There is no method {name}.", zh: "没有 {name} 这个方法。" }
    bad_frame(why) { en: "A message could not be understood: {why}", zh: "无法解析消息：{why}" }
    frame_too_large(mib) { en: "A message is larger than the limit of {mib} MiB.", zh: "消息超过了 {mib} MiB 的上限。" }
    too_many_requests(limit) {
        en: "A client may have {limit} requests open at once.",
        zh: "一个客户端最多只能同时发起 {limit} 个请求。",
    }
    prompt_too_large(mib) {
        en: "A message may be at most {mib} MiB. Save it as a file and ask the agent to read that.",
        zh: "单条消息不能超过 {mib} MiB。可以存成文件，再让智能体去读。",
    }
    draft_too_large(limit) {
        en: "A draft of more than {limit} characters cannot be rewritten.",
        zh: "草稿超过 {limit} 个字符，无法改写。",
    }
    turn_interrupted { en: "Interrupted.", zh: "已中断。" }
    turn_cut_off {
        en: "The reply was cut off at the output limit. Ask the agent to continue.",
        zh: "回复达到输出上限而被截断，可以让智能体继续。",
    }
    turn_crashed {
        en: "The host stopped during this turn. Ask the agent to continue.",
        zh: "宿主在这个回合中途停止了，可以让智能体继续。",
    }
    turn_ended(reason) { en: "The turn ended early: {reason}.", zh: "回合提前结束：{reason}。" }
    panicked {
        en: "Sotto hit a bug. `sotto host logs` has the details.",
        zh: "Sotto 出现内部错误，详情见 `sotto host logs`。",
    }
}
