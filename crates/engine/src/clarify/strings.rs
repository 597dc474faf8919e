sotto_i18n::strings! {
    session_changed { en: "The session was closed.", zh: "会话已关闭。" }
    route_changed { en: "The session's model was changed.", zh: "会话的模型已更换。" }
    new_message { en: "A new message was sent in this session.", zh: "会话中有了新消息。" }
    compacted { en: "The conversation was compacted.", zh: "对话已被压缩。" }
    recalled { en: "Another session was recalled into this one.", zh: "会话中引用了其他会话的内容。" }
    context_changed { en: "The conversation has moved on.", zh: "对话内容已有变化。" }
    expired { en: "Paused while you were away.", zh: "你离开期间已暂停。" }

    session_required { en: "Give the id of a session.", zh: "请提供会话 ID。" }
    session_not_live { en: "That session is not open in this host. Open it first.", zh: "这个会话没有在当前宿主中打开，请先打开它。" }
    process_not_found { en: "Those questions are no longer open. Start again.", zh: "这次澄清已经不存在，请重新开始。" }
    busy { en: "The next round is still being written. Wait for it.", zh: "下一轮还在生成，请稍候。" }
    outdated { en: "The draft has changed. Look at it again.", zh: "草稿已经更新，请重新查看。" }
    question_closed { en: "That question is no longer open.", zh: "这个问题已经失效。" }
    version_required { en: "Give the previewVersion of the current round.", zh: "请提供当前一轮的 previewVersion。" }
    one_answer_form { en: "Give either selectedOptionIds or customText.", zh: "selectedOptionIds 和 customText 必须且只能提供一个。" }
    bad_options { en: "Choose among this question's options, each at most once.", zh: "请从这个问题的选项中选择，且不要重复。" }
    one_option { en: "This question takes one option.", zh: "这个问题只能选一项。" }
    blank_text { en: "The text is empty. Write something first.", zh: "内容是空的，请先写点什么。" }

    too_much_prose(limit) {
        en: "Apart from pasted code and logs, the draft is longer than {limit} characters. Shorten it.",
        zh: "除去粘贴的代码和日志，草稿仍超过 {limit} 个字符，请缩短后再试。",
    }
    cannot_fit(model) {
        en: "The draft and answers alone are more than {model} can read. Shorten them or choose another model.",
        zh: "仅草稿和回答就超出了 {model} 的上下文窗口。请缩短内容或更换模型。",
    }
    interrupted { en: "The round was interrupted.", zh: "这一轮被中断了。" }
    decision_lost { en: "The model's draft left out one of your answers, so it was refused. Try again.", zh: "模型写的草稿漏掉了你的某个回答，已被拒绝。请重试。" }
    literals_lost(literals) {
        en: "The model's draft changed or dropped {literals}, so it was refused. Try again.",
        zh: "模型写的草稿改动或丢失了 {literals}，已被拒绝。请重试。",
    }
    left_out(literals) { en: "Left out {literals}", zh: "已去掉 {literals}" }
    draft_updated { en: "The draft was updated.", zh: "草稿已更新。" }
    draft_unchanged { en: "The draft is unchanged.", zh: "草稿没有改动。" }
}
