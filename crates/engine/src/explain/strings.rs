sotto_i18n::strings! {
    invalid_request {
        en: "Say what to explain: REQUEST, --selection TEXT, or --answer TURN REQUEST with a turn from 1.",
        zh: "请说明要讲解什么：问题、--selection 文字，或 --answer 回合号 问题（回合号从 1 开始）。",
    }
    too_long(limit) { en: "That is longer than {limit} characters. Shorten it.", zh: "内容超过 {limit} 个字符，请缩短。" }
    turn_unavailable(turn) {
        en: "This session has no finished turn {turn}. Choose a reply that was completed.",
        zh: "这个会话没有已完成的第 {turn} 回合。请选择一条已完成的回复。",
    }
    not_in_a_turn { en: "That message belongs to no turn. Choose a reply.", zh: "这条消息不属于任何回合，请选择一条回复。" }
    source_deleted { en: "The session that this came from is no longer there.", zh: "它的来源会话已不存在。" }
    source_waiting(title) {
        en: "This session's explanation “{title}” is waiting for your feedback. Answer or dismiss it first.",
        zh: "这个会话的讲解“{title}”还在等你反馈。请先反馈或跳过它。",
    }
    source_pending {
        en: "An explanation for this session is being written. Wait for it.",
        zh: "这个会话已有一条讲解正在生成，请稍候。",
    }
    topic_active(title) {
        en: "That topic has an explanation waiting already: “{title}”. Find it in the learning thread.",
        zh: "这个主题已有一条待反馈的讲解：“{title}”。请到学习记录中查看。",
    }
    topic_mastered { en: "You have mastered that topic.", zh: "你已掌握这个主题。" }
    cancelled { en: "The request was cancelled.", zh: "请求已取消。" }
    cannot_run(why: Text) { en: "Explain cannot run. {why}", zh: "讲解无法运行。{why}" }
    no_model {
        en: "No model is named for the turns of all sessions. Run /explain on, or set explain.provider and explain.model.",
        zh: "还没有指定用哪个模型处理所有会话的回合。请运行 /explain on，或设置 explain.provider 和 explain.model。",
    }
    context_too_small(route) {
        en: "No request fits the context window of {route}. Lower explain.maxOutputTokens, raise explain.contextThresholdRatio, or set explain.model to another.",
        zh: "{route} 的上下文窗口放不下任何请求。请调低 explain.maxOutputTokens、调高 explain.contextThresholdRatio，或把 explain.model 改为其他模型。",
    }
    unknown_model(route) {
        en: "The host cannot use {route}. Check explain.provider and explain.model.",
        zh: "宿主无法使用 {route}。请检查 explain.provider 和 explain.model。",
    }
    context_required(route) {
        en: "The context window of {route} is not known. Declare it for that model, or set explain.model to another.",
        zh: "不知道 {route} 的上下文窗口大小。请为该模型声明窗口大小，或把 explain.model 改为其他模型。",
    }
    manual_failed(why: Text) { en: "No explanation was written. {why}", zh: "讲解没有生成。{why}" }
    auto_failed(why: Text) { en: "A turn was dropped unexplained. {why}", zh: "有一个回合未能讲解，已放弃。{why}" }
    rephrase_failed(why: Text) { en: "It could not be put another way. {why}", zh: "未能换一种方式讲解。{why}" }
    compaction_failed(why: Text) { en: "Your progress could not be summarised. {why}", zh: "未能总结学习情况。{why}" }
    provider_failed(code) { en: "The model call failed ({code}). Try again.", zh: "模型调用失败（{code}），请重试。" }
    invalid_reply { en: "The model's reply was not in the form asked for. Try again.", zh: "模型的回复不符合要求的格式，请重试。" }
    compaction_stale {
        en: "What is known about you changed while it was being summarised. Try again.",
        zh: "总结期间，关于你的信息有了改动。请重试。",
    }
    pressure_unresolved {
        en: "The request does not fit the model's context. Lower explain.maxSourceChars or explain.maxOutputTokens, or raise explain.contextThresholdRatio.",
        zh: "请求超出了模型上下文的可用范围。请调低 explain.maxSourceChars 或 explain.maxOutputTokens，或调高 explain.contextThresholdRatio。",
    }
    summary_invalid {
        en: "The record of where this came from is damaged, so it cannot be rephrased. Dismiss it and ask again.",
        zh: "这条讲解的来源记录已损坏，无法重讲。请跳过它后重新提问。",
    }
    no_such_lesson { en: "There is no such explanation. It may have been forgotten.", zh: "没有这条讲解，它可能已被清除。" }
    no_such_topic { en: "There is no such topic. It may have been forgotten.", zh: "没有这个主题，它可能已被清除。" }
    stale_lesson { en: "That explanation has changed meanwhile. Look at it again.", zh: "这条讲解已有变化，请重新查看。" }
    stale_topic { en: "That topic has changed meanwhile. Look at it again.", zh: "这个主题已有变化，请重新查看。" }
    stale_inference { en: "That has changed meanwhile. Look at it again.", zh: "这项内容已有变化，请重新查看。" }
    not_mastered { en: "That topic is not mastered, so there is nothing to reopen.", zh: "这个主题尚未掌握，无需重新学习。" }
    request_conflict {
        en: "That request id was used for something else. Use a new one.",
        zh: "这个请求 ID 已用于其他请求，请换一个。",
    }

    knowledge { en: "What you know", zh: "知识概况" }
    trend { en: "Lately", zh: "近期趋势" }
    verbosity { en: "Length", zh: "详略" }
    structure { en: "Structure", zh: "结构" }
    examples { en: "Examples", zh: "示例" }
    terminology { en: "Terms", zh: "术语" }
    familiarity(key) { en: "Familiarity with {key}", zh: "对 {key} 的熟悉程度" }
    unknown { en: "Not known", zh: "尚不清楚" }
    beginner { en: "Beginner", zh: "入门" }
    working { en: "Working knowledge", zh: "能够运用" }
    advanced { en: "Advanced", zh: "精通" }
    thread_title { en: "Learning thread", zh: "学习记录" }
}
