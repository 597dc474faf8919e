sotto_i18n::strings! {
    about { en: "Ask about the conversation without adding to it", zh: "顺便问一句，不进入对话" }
    title { en: "By the way", zh: "顺便问" }
    stays_out { en: "the agent does not see this", zh: "智能体看不到这里的内容" }
    thinking { en: "Thinking…", zh: "思考中…" }
    ask_here { en: "Ask about this conversation", zh: "就当前对话提问" }
    follow_up_here { en: "Ask a follow-up", zh: "继续追问" }
    cancelled { en: "Cancelled. Enter asks again.", zh: "已取消，按回车可重新提问。" }
    hint_ask { en: "ask", zh: "提问" }
    hint_use { en: "copy or use", zh: "复制或取用" }
    hint_copy { en: "copy", zh: "复制" }
    hint_insert { en: "to draft", zh: "放入输入框" }
    hint_forget { en: "start over", zh: "重新开始" }
    hint_back { en: "back", zh: "返回" }
    answered_by(route) { en: "Side answer from {route}:", zh: "{route} 的回答（不进入对话）：" }
    type_a_question { en: "Type a side question, or press Enter to go back.", zh: "请输入要问的问题，或直接按回车返回。" }
    type_a_follow_up {
        en: "Type a follow-up, 1 to copy the answer or 2 to put it in the draft, or press Enter to go back.",
        zh: "可以继续追问；输入 1 复制回答，输入 2 放入草稿，或直接按回车返回。",
    }
    not_asked(question) { en: "Not asked: {question}", zh: "尚未提问：{question}" }
}
