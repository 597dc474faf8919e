sotto_i18n::strings! {
    about_review { en: "Have a second model check the last reply", zh: "让另一个模型核查最近一条回复" }
    about_inbox { en: "Go through reviews and their notes", zh: "查看并处理评审和批注" }
    no_reply_yet { en: "There is no reply to review yet.", zh: "还没有可评审的回复。" }
    cut_short_unseen(summary: Text) { en: "Review: {summary} /inbox shows it.", zh: "评审：{summary}用 /inbox 查看。" }
    ended_unseen(summary: Text) { en: "Review: {summary} /review or /inbox shows it.", zh: "评审：{summary}用 /review 或 /inbox 查看。" }

    starting { en: "Opening the review…", zh: "正在打开评审…" }
    damaged { en: "This review's record is damaged.", zh: "这次评审的记录已损坏。" }
    marks_do_not_fit {
        en: "The saved marks belong to other content of this review. z resets them.",
        zh: "已保存的标记与这次评审的内容不符，按 z 重置。",
    }
    requests(count) { en: "requests {count}", zh: "请求 {count} 次" }
    queries(count) { en: "queries {count}", zh: "查询 {count} 次" }
    tokens(count) { en: "{count} tokens", zh: "{count} token" }
    took(seconds) { en: "{seconds} s", zh: "用时 {seconds} 秒" }
    left(seconds) { en: "{seconds} s left", zh: "剩余 {seconds} 秒" }
    provisional { en: "provisional", zh: "待复核" }
    planned { en: "planned", zh: "打算处理" }
    rejected { en: "rejected", zh: "已驳回" }
    refuted(title) { en: "Raised, then refuted: {title}", zh: "曾提出，复核时被推翻：{title}" }
    no_reason { en: "The critic gave no reason.", zh: "评审模型没有说明原因。" }
    excerpt_of(what: Text) { en: "an excerpt of {what}", zh: "节选：{what}" }
    current_file { en: "the file as it is now, which is not what the critic saw", zh: "文件的当前内容，并非评审模型当时所见" }

    ask_stop { en: "Stop the review? Its findings so far are kept; tokens used are not refunded.", zh: "停止评审？已有的发现会保留，已消耗的 token 不会退还。" }
    stop { en: "Stop it", zh: "停止" }
    ask_again { en: "Review this reply again? Findings that you rejected are not raised again.", zh: "重新评审这条回复？你驳回过的发现不会再次提出。" }
    again { en: "Review again", zh: "重新评审" }
    go_back { en: "Go back", zh: "返回" }

    draft_not_empty { en: "Your draft is not empty.", zh: "输入框里已有草稿。" }
    append { en: "Add the notes after it", zh: "把批注追加到草稿后面" }
    replace { en: "Replace it…", zh: "替换草稿…" }
    ask_replace { en: "Replace the draft's text with the notes?", zh: "用批注替换草稿中的文字？" }
    replace_it { en: "Replace", zh: "替换" }
    cancel { en: "Cancel", zh: "取消" }
    filled { en: "The notes are in your draft. Nothing has been sent.", zh: "批注已填入草稿，尚未发送。" }
    already_in_draft { en: "Your draft has these notes already.", zh: "草稿中已有这些批注。" }
    draft_changed { en: "The draft or the session changed, so nothing was written. Try again.", zh: "草稿或会话已变化，没有写入任何内容。请重试。" }
    in_a_command { en: "The draft is a command. Send or clear it, then try again.", zh: "草稿是一条命令。请先发送或清空，再重试。" }
    other_session(id) { en: "This review is of another session. Open it first: /resume {id}", zh: "这次评审属于另一个会话。请先打开它：/resume {id}" }

    inbox { en: "Review inbox", zh: "评审收件箱" }
    this_session { en: "this session", zh: "当前会话" }
    all_sessions { en: "all sessions", zh: "全部会话" }
    page(page, pages) { en: "page {page} of {pages}", zh: "第 {page}/{pages} 页" }
    tab_all(count) { en: "All {count}", zh: "全部 {count}" }
    tab_pending(count) { en: "Pending {count}", zh: "待处理 {count}" }
    tab_planned(count) { en: "Planned {count}", zh: "打算处理 {count}" }
    tab_rejected(count) { en: "Rejected {count}", zh: "已驳回 {count}" }
    tab_unfinished(count) { en: "Unfinished {count}", zh: "未完成 {count}" }
    no_reviews { en: "No reviews yet. /review checks the last reply.", zh: "还没有评审。用 /review 核查最近一条回复。" }
    none_match { en: "No review matches this filter.", zh: "没有符合筛选条件的评审。" }
    not_loaded(why: Text) { en: "The reviews could not be loaded. {why}", zh: "无法加载评审。{why}" }

    hint_review { en: "review", zh: "评审" }
    hint_hide { en: "hide", zh: "转到后台" }
    hint_stop { en: "stop", zh: "停止" }
    hint_evidence { en: "evidence", zh: "证据" }
    hint_fill { en: "to draft", zh: "填入草稿" }
    hint_reject { en: "reject", zh: "驳回" }
    hint_plan { en: "plan", zh: "打算处理" }
    hint_reset { en: "reset marks", zh: "重置标记" }
    hint_again { en: "again", zh: "重新评审" }
    hint_reply { en: "reply", zh: "查看回复" }
    hint_back { en: "back", zh: "返回" }
    hint_next_evidence { en: "other evidence", zh: "其他证据" }
    hint_current_file { en: "current file", zh: "当前文件" }
    hint_open { en: "open", zh: "打开" }
    hint_filter { en: "filter", zh: "筛选" }
    hint_page { en: "page", zh: "翻页" }

    found_so_far(title) { en: "Found so far: {title}", zh: "目前发现：{title}" }
    plain_running { en: "Reviewing. Type s to stop, or press Enter to let it go on in the background.", zh: "正在评审。输入 s 停止，或按 Enter 让它在后台继续。" }
    plain_keys {
        en: "Type a number for its evidence; x or p and a number to reject or plan a note; f, with or without numbers, to put notes in the draft; r to review again. Enter closes.",
        zh: "输入编号查看证据；x 或 p 加编号表示驳回或打算处理；f（可加编号）把批注填入草稿；r 重新评审。按 Enter 关闭。",
    }
    plain_evidence { en: "Type n for the next evidence or c for the current file. Enter goes back.", zh: "输入 n 查看下一条证据，c 查看当前文件。按 Enter 返回。" }
    plain_inbox {
        en: "Type a number to open a review, f for the next filter, a to switch between this session and all, n or b to turn the page. Enter closes.",
        zh: "输入编号打开评审，f 切换筛选，a 在当前会话和全部会话间切换，n 或 b 翻页。按 Enter 关闭。",
    }
}
