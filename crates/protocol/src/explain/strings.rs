sotto_i18n::strings! {
    why_label { en: "Why", zh: "为什么" }
    pitfall_label { en: "Pitfall", zh: "易错点" }
    recall_label { en: "Recall", zh: "回想" }
    answer_label { en: "Answer", zh: "答案" }

    waiting { en: "waiting", zh: "待反馈" }
    rephrasing { en: "rephrasing", zh: "正在重讲" }
    mastered { en: "mastered", zh: "已掌握" }
    reopened { en: "learning again", zh: "重新学习" }
    dismissed { en: "dismissed", zh: "已跳过" }
    from_work { en: "from your work", zh: "来自你的工作" }
    from_request { en: "you asked", zh: "来自提问" }
    from_selection { en: "from a selection", zh: "来自选中的文字" }
    from_answer { en: "from a reply", zh: "来自回复" }

    switched_on(route, limit) {
        en: "Explain is on. From now on, finished turns of all sessions may go to {route}, in at most {limit} requests a day.",
        zh: "讲解已开启。从现在起，所有会话中已完成的回合都可能发送给 {route}，每天最多 {limit} 次请求。",
    }
    switched_off {
        en: "Explain is off. Your thread is kept, and you can still ask for explanations.",
        zh: "讲解已关闭。学习记录仍然保留，你也仍可主动提问。",
    }
    state_label { en: "Explain", zh: "讲解" }
    disabled { en: "off", zh: "已关闭" }
    ready { en: "on, ready", zh: "已开启，就绪" }
    failed { en: "on, but it cannot run", zh: "已开启，但无法运行" }
    model_label { en: "Model", zh: "模型" }
    own_model { en: "each session's own", zh: "各会话自己的模型" }
    context_label { en: "Context", zh: "上下文" }
    pressure(percent, window) { en: "{percent}% of {window} tokens", zh: "{window} token 的 {percent}%" }
    waiting_label { en: "Waiting", zh: "等待中" }
    waiting_counts(active, candidates) {
        en: "{active} for your feedback, {candidates} to be looked at",
        zh: "{active} 条待你反馈，{candidates} 个回合待处理",
    }
    budget_label { en: "Budget", zh: "额度" }
    budget_used(used, limit) { en: "{used} of {limit} requests in 24 hours", zh: "24 小时内已用 {used}/{limit} 次请求" }
    budget_resumes(used: Text, span: Text) { en: "{used}; resumes in {span}", zh: "{used}；{span}后恢复" }
    action_label { en: "Last action", zh: "上次操作" }
    compaction_label { en: "Last summary", zh: "上次总结" }
    problem_label { en: "Problem", zh: "问题" }
    coded(message: Text, code) { en: "{message} ({code})", zh: "{message}（{code}）" }
    never { en: "never", zh: "从未" }
    ago(span: Text) { en: "{span} ago", zh: "{span}前" }
    moments { en: "under a minute", zh: "片刻" }
    minutes(count) { en: "{count} min", zh: "{count} 分钟" }
    hours(count) { en: "{count} hours", zh: "{count} 小时" }
    days(count) { en: "{count} days", zh: "{count} 天" }
}
