sotto_i18n::strings! {
    about { en: "Clarify the draft by answering questions", zh: "通过问答澄清草稿" }
    teach { en: "Clarify a vague idea by answering a few questions", zh: "回答几个问题，把模糊的想法变成清楚的需求" }

    title { en: "Clarify", zh: "澄清" }
    question_number(number) { en: "question {number}", zh: "第 {number} 问" }
    review { en: "review", zh: "查看草稿" }
    thinking { en: "Thinking…", zh: "思考中…" }
    answer_waits { en: "Your answer goes in once the draft is written…", zh: "草稿写完后就会提交你的回答…" }
    recommended { en: "recommended", zh: "推荐" }
    own_answer { en: "Or type your own answer", zh: "或直接输入你的回答" }
    enough { en: "That is enough: review the draft", zh: "问得够多了，查看草稿" }
    nothing_to_ask { en: "Nothing more to ask.", zh: "没有别的问题了。" }
    already_clear { en: "The draft is clear as it is.", zh: "草稿已经很清楚，无需提问。" }
    ask_for_change { en: "Type to ask for a change", zh: "想修改的话，直接输入要求" }
    draft { en: "Draft", zh: "草稿" }
    writing { en: "writing…", zh: "正在写…" }
    rows_above(count) { en: "↑ {count} more (pgup)", zh: "↑ 还有 {count} 行（pgup）" }
    rows_below(count) { en: "↓ {count} more (pgdn)", zh: "↓ 还有 {count} 行（pgdn）" }
    confirm_insert { en: "Put this in the composer, unsent?", zh: "把这份草稿放进输入框（不会发送）？" }
    confirm_replace { en: "Replace the text in the composer with this, unsent?", zh: "用这份草稿替换输入框里的文字（不会发送）？" }
    confirm_print { en: "Finish with this draft?", zh: "就用这份草稿？" }
    accepted(undo) {
        en: "Edit it or send it; {undo} undoes. For a plan before any change, turn on /plan.",
        zh: "可以继续修改或直接发送，{undo} 可撤销。想先看方案再动手，可开启 /plan。",
    }

    answers_kept(why: Text) { en: "{why} Your answers are kept.", zh: "{why}你的回答都还在。" }
    closed_elsewhere { en: "These questions were closed from another window.", zh: "这次澄清已在另一个窗口中结束。" }
    accepted_elsewhere { en: "The draft was accepted in another window.", zh: "草稿已在另一个窗口中被采用。" }
    discard { en: "Press Esc again to close and discard your answers.", zh: "再按一次 Esc 将关闭并丢弃已有的回答。" }
    needs_setup(why: Text) {
        en: "{why} /model chooses another model. Clarify the same draft again to go on with your answers.",
        zh: "{why} 可用 /model 更换模型。再次澄清同一份草稿即可接着之前的回答继续。",
    }

    hint_review { en: "review the draft", zh: "查看草稿" }
    hint_question { en: "to the question", zh: "回到问题" }
    hint_back { en: "step back", zh: "上一步" }
    hint_accept { en: "accept", zh: "采用" }
    hint_answer { en: "answer", zh: "回答" }
    hint_refine { en: "ask for this change", zh: "按此修改" }
    hint_retry { en: "retry", zh: "重试" }
    hint_go_on { en: "go on", zh: "继续" }
    hint_not_yet { en: "not yet", zh: "返回" }

    spoken_ask { en: "Type a number or your own answer.", zh: "请输入编号，或写下你的回答。" }
    spoken_ask_many { en: "Type one number or several, or your own answer.", zh: "请输入一个或多个编号，或写下你的回答。" }
    spoken_review { en: "Type a number, or a change that you want.", zh: "请输入编号，或写下想要的修改。" }
    spoken_close { en: "Enter alone closes.", zh: "直接按回车则关闭。" }
    spoken_discard { en: "Press Enter again to close and discard your answers.", zh: "再按一次回车将关闭并丢弃已有的回答。" }
}
