sotto_i18n::strings! {
    about { en: "Answer questions about a vague draft, then print the request", zh: "通过问答澄清模糊的草稿，然后输出完整的需求" }
    help_text { en: "The draft; piped input is appended", zh: "草稿；管道输入会附在后面" }
    help_yes { en: "Take the recommended option of each question, five at most", zh: "每个问题都选推荐项，最多五个" }
    nothing_given { en: "Give a draft as an argument or on standard input.", zh: "请通过参数或标准输入提供草稿。" }
    needs_answer(question, options) {
        en: "The draft leaves a question open, and there is no terminal to ask on:\n{question}\n{options}\n\
             Add the answer to the draft, or take the recommended options with --yes.",
        zh: "草稿还有一个问题需要回答，但当前没有终端可以提问：\n{question}\n{options}\n\
             请把答案补进草稿，或用 --yes 直接采用推荐项。",
    }
    chose(question, option) { en: "{question} → {option}", zh: "{question} → {option}" }
    clarified_by(route) { en: "Clarified by {route}.", zh: "由 {route} 澄清。" }
}
