sotto_i18n::strings! {
    about { en: "Explain something, or manage your learning thread", zh: "讲解一个问题，或管理学习记录" }
    help_words {
        en: "What to explain, or exactly one of: on, off, status, export",
        zh: "要讲解的问题；或单独的 on、off、status、export 之一",
    }
    help_selection { en: "Explain these words of the chosen session", zh: "讲解所选会话中的这段文字" }
    help_answer { en: "Explain with this turn of the chosen session as background", zh: "以所选会话的这一回合为背景讲解" }
    help_list { en: "List the thread, or the explanations that have these words", zh: "列出学习记录，或包含这些词的讲解" }
    help_show { en: "Print an explanation", zh: "显示一条讲解" }
    help_understood { en: "Mark an explanation as understood", zh: "把一条讲解标记为已理解" }
    help_unclear {
        en: "Have it put another way; the words say what was unclear",
        zh: "换一种方式重讲；后面的文字说明哪里不清楚",
    }
    help_dismiss { en: "Close an explanation without mastering its topic", zh: "跳过一条讲解，不标记为已掌握" }
    help_reopen { en: "Return an explanation's topic to learning", zh: "重新学习一条讲解的主题" }
    help_inferred { en: "Print what has been inferred about you", zh: "显示对你的推断" }
    help_correct {
        en: "Replace an inference with these words; \"\" removes it",
        zh: "用这些文字替换一条推断；写 \"\" 则删除它",
    }
    help_forget { en: "Erase a topic, by its key", zh: "按主题键清除一个主题" }
    help_forget_all { en: "Erase the whole thread and all that was inferred", zh: "清除全部学习记录和推断" }
    help_anki { en: "With export: a CSV file for Anki, in place of Markdown", zh: "用于 export：输出供 Anki 导入的 CSV，而非 Markdown" }
    usage {
        en: "Usage: sotto explain REQUEST | on | off | status | export [--anki]. See sotto explain --help for more.",
        zh: "用法：sotto explain 问题 | on | off | status | export [--anki]。更多内容见 sotto explain --help。",
    }
    starting_over { en: "That reply could not be used. Starting over.", zh: "这次回复无法使用，重新生成。" }
    saved(id, route) {
        en: "Explanation {id}, by {route}. Answer with: sotto explain --understood {id}, --unclear {id} or --dismiss {id}",
        zh: "讲解 {id}，由 {route} 生成。反馈：sotto explain --understood {id}、--unclear {id} 或 --dismiss {id}",
    }
    nothing_listed { en: "No explanations found.", zh: "没有找到讲解。" }
    nothing_inferred { en: "Nothing has been inferred about you.", zh: "还没有对你做出任何推断。" }
    stated(about: Text) { en: "{about} (your words)", zh: "{about}（你的原话）" }
}
