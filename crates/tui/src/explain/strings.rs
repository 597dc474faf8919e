sotto_i18n::strings! {
    about_explain { en: "Explain something; on, off or status for learning mode", zh: "讲解一个问题；on、off、status 控制学习模式" }
    about_learning { en: "Open your learning thread", zh: "打开学习记录" }
    usage {
        en: "/explain REQUEST writes a short explanation and keeps it in your learning thread (/learning).\n/explain --selection TEXT and /explain --answer TURN REQUEST start from this session's words or turn.\n/explain on also looks for things to teach in your work; /explain off stops that; /explain status reports.",
        zh: "/explain 问题：写一条简短的讲解，存入学习记录（/learning）。\n/explain --selection 文字、/explain --answer 回合号 问题：从本会话的文字或回合出发。\n/explain on：还会从你的工作中寻找值得讲解的内容；/explain off：停止；/explain status：查看状态。",
    }
    explained(title) { en: "Explained: {title} (/learning)", zh: "已讲解：{title}（/learning）" }
    to_learn(count) { en: "{count} to learn", zh: "{count} 条待学" }
    explaining { en: "explaining…", zh: "讲解中…" }
    hint_learn { en: "learn", zh: "学习" }
    learn_title { en: "Learn from this reply", zh: "从这条回复中学习" }
    learn_help { en: "Say what to explain, or keep this.", zh: "写下要讲解什么，或直接确认。" }
    learn_default { en: "Explain the key idea in this answer", zh: "讲解这条回答里最关键的知识点" }

    title { en: "Learning", zh: "学习" }
    waiting(count) { en: "{count} waiting", zh: "{count} 条待反馈" }
    due(count) { en: "{count} to recall", zh: "{count} 条待回想" }
    off { en: "automatic: off", zh: "自动讲解：关" }
    none_here { en: "none from this session", zh: "本会话暂无" }
    loading { en: "Loading…", zh: "加载中…" }
    empty {
        en: "Nothing here yet. Ask with /explain REQUEST, or let /explain on find things to teach in your work.",
        zh: "这里还没有内容。用 /explain 问题 提问，或用 /explain on 让它从你的工作中寻找值得学的内容。",
    }
    writing { en: "writing…", zh: "生成中…" }
    waiting_for_model { en: "Waiting for the model…", zh: "等待模型回复…" }
    this_session { en: "this session", zh: "本会话" }
    source_gone { en: "source unavailable", zh: "来源不可用" }
    no_source { en: "This explanation came from no session.", zh: "这条讲解没有来源会话。" }
    turn(number) { en: "turn {number}", zh: "第 {number} 回合" }
    revision(number) { en: "take {number}", zh: "第 {number} 次讲解" }
    you_said(note) { en: "You said: {note}", zh: "你的反馈：{note}" }
    think_first { en: "Think of the answer, then show it.", zh: "先想一想答案，再查看。" }
    more_below { en: "↓ more", zh: "↓ 更多" }
    search_label { en: "Search", zh: "搜索" }
    unclear_label { en: "What was unclear? (optional)", zh: "哪里不清楚？（可不填）" }

    hint_understood { en: "got it", zh: "懂了" }
    hint_unclear { en: "not clear", zh: "没懂" }
    hint_dismiss { en: "dismiss", zh: "跳过" }
    hint_reopen { en: "learn again", zh: "重新学习" }
    hint_again { en: "explain again", zh: "再讲一次" }
    hint_reveal { en: "show answer", zh: "查看答案" }
    hint_knew { en: "knew it", zh: "记得" }
    hint_missed { en: "missed", zh: "忘了" }
    hint_source { en: "source", zh: "来源" }
    hint_search { en: "search", zh: "搜索" }
    hint_more { en: "more", zh: "更多" }
    hint_stop { en: "stop", zh: "停止" }
    hint_rephrase { en: "rephrase", zh: "重讲" }
    hint_clear { en: "clear search", zh: "清除搜索" }
    how_to_answer(keys) {
        en: "Type a number to read another, or a letter: {keys}. Words may follow n and /. An empty line closes.",
        zh: "输入编号查看其他条目，或输入字母：{keys}。n 和 / 后面可以跟文字。空行关闭。",
    }

    inferred { en: "What was inferred about you", zh: "对你的推断" }
    inferred_title { en: "Inferred about you by a model, and may be wrong", zh: "以下由模型推断，可能有误" }
    nothing_inferred { en: "Nothing has been inferred about you yet.", zh: "还没有对你做出任何推断。" }
    stated(about: Text) { en: "{about}, in your words", zh: "{about}（你的原话）" }
    correct_it { en: "Correct it", zh: "更正" }
    remove_it { en: "Remove it", zh: "删除" }
    correct_help { en: "Your words replace what was inferred, and outrank it from now on.", zh: "你的文字会取代推断，今后也以它为准。" }
    export_markdown { en: "Export as Markdown", zh: "导出为 Markdown" }
    export_anki { en: "Export for Anki", zh: "导出到 Anki" }
    export_where { en: "The file to write.", zh: "要写入的文件。" }
    forget_topic { en: "Forget this topic", zh: "清除这个主题" }
    forget_all { en: "Forget everything", zh: "清除全部" }
    confirm_topic(title) {
        en: "Erase every explanation of “{title}” and what was inferred from it? This cannot be undone.",
        zh: "清除“{title}”的全部讲解及由此得出的推断？此操作无法撤销。",
    }
    confirm_all {
        en: "Erase the whole thread and all that was inferred about you? This cannot be undone.",
        zh: "清除全部学习记录以及对你的所有推断？此操作无法撤销。",
    }
    keep { en: "Keep it", zh: "保留" }
    erase { en: "Erase", zh: "清除" }
    erased { en: "Erased.", zh: "已清除。" }
}
