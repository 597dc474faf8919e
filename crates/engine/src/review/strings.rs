sotto_i18n::strings! {
    // Refusals
    switched_off {
        en: "Reviews are switched off. Turn on the setting review.enabled.",
        zh: "评审已关闭。请打开设置 review.enabled。",
    }
    no_reply { en: "There is no such reply to review. Wait for the agent to finish one.", zh: "没有找到可评审的回复。请等智能体回复完成。" }
    turn_running {
        en: "The agent's turn has not ended. Wait for it, or choose an earlier reply in the transcript.",
        zh: "智能体的回合尚未结束。请等它结束，或在对话记录中选择一条较早的回复。",
    }
    last_turn_silent {
        en: "The last turn ended without a reply. Ask again, or choose an earlier reply in the transcript.",
        zh: "上一回合没有给出回复。请重新提问，或在对话记录中选择一条较早的回复。",
    }
    no_text { en: "That message has no text to review. Choose a reply that has.", zh: "这条消息没有文字可供评审，请选择一条有文字的回复。" }
    reply_too_large(limit) {
        en: "A reply of more than {limit} characters cannot be reviewed.",
        zh: "回复超过 {limit} 个字符，无法评审。",
    }
    already_running {
        en: "This session already has a review running. Wait for it, or stop it.",
        zh: "这个会话已有一次评审正在进行。请等它结束，或先停止它。",
    }
    has_secret {
        en: "The reply or its request seems to hold a secret, so nothing was sent to the critic. The check is a heuristic; if it is wrong, have the agent reply again with a placeholder for that value.",
        zh: "回复或对应的请求中疑似含有密钥，因此没有向评审模型发送任何内容。这是启发式检查；如果是误判，可以让智能体用占位符代替该值后重新回复。",
    }

    // Failures
    stopped_by_user { en: "You stopped it. Tokens already used are not refunded.", zh: "你已停止评审。已消耗的 token 不会退还。" }
    timed_out(seconds) {
        en: "The review ran past {seconds} s. Try again, or raise review.criticTimeoutSeconds.",
        zh: "评审超过了 {seconds} 秒。请重试，或调大 review.criticTimeoutSeconds。",
    }
    out_of_tokens(limit) {
        en: "The review used its {limit} tokens. Try again, or raise review.criticMaxTotalTokens.",
        zh: "评审已用完 {limit} 个 token。请重试，或调大 review.criticMaxTotalTokens。",
    }
    interrupted { en: "The host stopped during this review. Review the reply again.", zh: "宿主在评审途中停止了，请重新评审。" }
    unparsable { en: "The critic's answer could not be read, twice. Try again.", zh: "评审模型的回答连续两次无法解析，请重试。" }
    other_tool {
        en: "The critic called a tool that it does not have, and nothing was run. Try again.",
        zh: "评审模型调用了未提供给它的工具，未执行任何操作。请重试。",
    }
    no_sandbox(why) {
        en: "The critic's sandbox could not be started. Run `sotto host stop`, then try again. ({why})",
        zh: "无法启动评审沙箱。请运行 `sotto host stop` 后重试。（{why}）",
    }
    no_folder {
        en: "This session has no folder to check against. Turn off review.criticExploreEnabled to judge the reply alone.",
        zh: "这个会话没有可供核对的目录。关闭 review.criticExploreEnabled 后可以只评判回复本身。",
    }
    root_too_broad(root) {
        en: "{root} is too broad for the critic to read. Work in a project's own folder, or turn off review.criticExploreEnabled.",
        zh: "{root} 的范围太大，不能交给评审模型读取。请在具体的项目目录中工作，或关闭 review.criticExploreEnabled。",
    }
    root_protected(root) {
        en: "{root} is in a place that the critic may not read. Use another folder, or turn off review.criticExploreEnabled.",
        zh: "{root} 位于评审模型不得读取的位置。请换一个目录，或关闭 review.criticExploreEnabled。",
    }
    roots_overlap(one, other) {
        en: "{one} and {other} overlap. Take one out of review.criticAdditionalRoots.",
        zh: "{one} 与 {other} 互相包含。请从 review.criticAdditionalRoots 中去掉一个。",
    }
    snapshot_not_stored(why) {
        en: "The review's copy of the project could not be written. Free some disk space and try again. ({why})",
        zh: "无法写入评审所用的项目副本。请释放磁盘空间后重试。（{why}）",
    }

    root_unreadable(root, why) {
        en: "{root} cannot be read. Restore it, or check review.criticAdditionalRoots. ({why})",
        zh: "无法读取 {root}。请恢复该目录，或检查 review.criticAdditionalRoots。（{why}）",
    }

    // Why a suspect is unchecked
    bad_citation { en: "The critic cited something that is not in its evidence.", zh: "评审模型引用的内容不在它的证据中。" }
    no_citation { en: "The critic gave a result without evidence.", zh: "评审模型给出了结论，却没有引用证据。" }
    bad_annotation {
        en: "The critic reported a defect but did not tie it to the reply's words.",
        zh: "评审模型报告了问题，却没能对应到回复的原文。",
    }
    cut_short { en: "The review ended first.", zh: "评审提前结束了。" }

    // Notes
    request_missing { en: "No request typed by you was found for this reply.", zh: "没有找到你为这条回复输入的请求。" }
    request_replaced { en: "The request was replaced later; the critic saw the original.", zh: "请求后来被替换过，评审模型看到的是原文。" }
    request_cut { en: "The request was too long, and the critic saw only part of it.", zh: "请求过长，评审模型只看到了一部分。" }
    request_attachments { en: "The critic did not see the request's attachments.", zh: "评审模型没有看到请求中的附件。" }
    files_masked(count) { en: "Files in which suspected secrets were masked: {count}.", zh: "有 {count} 个文件中的疑似密钥已被遮盖。" }
    snapshot_cut(path) {
        en: "Size limits kept part of the project from the critic, such as {path}.",
        zh: "受大小限制，评审模型看不到项目的部分内容，例如 {path}。",
    }
    output_withheld(count) {
        en: "Tool results withheld because they may hold secrets: {count}.",
        zh: "有 {count} 条工具结果可能含有密钥，未提供给评审模型。",
    }
    output_omitted(count) { en: "Older tool results left out for room: {count}.", zh: "有 {count} 条较早的工具结果因篇幅未提供。" }
    unlisted(count) { en: "Further points that were named but not checked: {count}.", zh: "另有 {count} 个疑点已提出但未核查。" }
    output_discarded { en: "Some of the critic's output failed its checks and was discarded.", zh: "评审模型的部分输出未通过校验，已丢弃。" }
    evidence_cut { en: "Some of the cited evidence is only an excerpt.", zh: "所引证据中有一部分只是节选。" }
    unchallenged {
        en: "A finding marked provisional was not put to the second check.",
        zh: "标为“待复核”的发现没有经过二次复核。",
    }
    dismissed(count) { en: "Findings that you rejected before, not raised again: {count}.", zh: "有 {count} 条你此前驳回的发现没有再次提出。" }
    jev_cut { en: "The review ended before Jev answered.", zh: "Jev 尚未回答，评审就结束了。" }
    not_saved(why: Text) { en: "This result could not be saved. {why}", zh: "这次结果未能保存。{why}" }

    // The summary
    in_suspicion { en: "choosing what to check", zh: "寻找疑点" }
    in_verification { en: "checking", zh: "核查" }
    in_judgement { en: "judging the reply", zh: "评判回复" }
    in_jev { en: "asking Jev", zh: "请 Jev 核对" }
    running(phase: Text) { en: "The critic is {phase}…", zh: "正在{phase}…" }
    running_with(phase: Text, done, all) { en: "The critic is {phase}… {done} of {all} points settled.", zh: "正在{phase}… 已核实 {done}/{all} 个疑点。" }
    stopped(phase: Text) { en: "Stopped while {phase}.", zh: "在{phase}时停止。" }
    failed(phase: Text) { en: "Failed while {phase}.", zh: "在{phase}时失败。" }
    not_explored { en: "Nothing was verified: exploration is off.", zh: "未经核实：项目探查已关闭。" }
    nothing_to_check { en: "Nothing was verified: the critic found no claim to check.", zh: "未经核实：评审模型没有找到可核查的说法。" }
    sound(all) { en: "No problems found. Checked {all} of {all} points.", zh: "未发现问题。{all} 个疑点均已核实。" }
    all_checked(all) { en: "Checked {all} of {all} points.", zh: "{all} 个疑点均已核实。" }
    evidence_limited(all) { en: "Checked {all} of {all} points, but the evidence was limited.", zh: "{all} 个疑点均已核查，但证据有限。" }
    not_finished(unchecked, all) { en: "Not finished: {unchecked} of {all} points unchecked.", zh: "未完成：{all} 个疑点中有 {unchecked} 个未核实。" }
    one_blocker { en: "1 blocker", zh: "1 个严重问题" }
    blockers(count) { en: "{count} blockers", zh: "{count} 个严重问题" }
    one_nit { en: "1 nit", zh: "1 个轻微问题" }
    nits(count) { en: "{count} nits", zh: "{count} 个轻微问题" }
    both(one: Text, other: Text) { en: "{one}, {other}", zh: "{one}，{other}" }
    found(findings: Text, state: Text) { en: "{findings}. {state}", zh: "{findings}。{state}" }

    // Records
    no_record { en: "There is no record of that review. Review the reply again.", zh: "没有这次评审的记录，请重新评审。" }
    record_damaged { en: "This review's record is damaged. Review the reply again.", zh: "这次评审的记录已损坏，请重新评审。" }
    evidence_unavailable {
        en: "That evidence is unavailable: its saved copy is missing or failed its check. Review the reply again.",
        zh: "证据不可用：保存的副本已丢失或未通过校验。请重新评审。",
    }
    file_unreadable(file, why) { en: "{file} cannot be read now: {why}", zh: "现在无法读取 {file}：{why}" }
    file_not_shown(file) { en: "{file} cannot be shown here. Open it in your editor.", zh: "无法在这里显示 {file}，请用编辑器打开。" }
    wait_to_mark { en: "Wait for the review to end, or stop it.", zh: "请等评审结束，或先停止它。" }
    revision_conflict {
        en: "This review was marked elsewhere in the meantime. Look at it again, then retry.",
        zh: "这次评审刚在别处被标记过。请查看最新状态后重试。",
    }
    fingerprint_mismatch {
        en: "The saved marks belong to other content of this review. Reset them to go on.",
        zh: "已保存的标记与这次评审的内容不符。重置标记后才能继续。",
    }
    bad_selection { en: "Choose one or more of this review's annotations.", zh: "请选择这次评审中的至少一条批注。" }

    // What is put in the composer
    feedback_heading(message, review) {
        en: "A second model left these notes on your reply. They may be wrong: check each one before you change anything.\nMessage {message}, {review}",
        zh: "另一个模型对你的回复留下了以下批注。批注可能有误，请逐条核实后再修改。\n消息 {message}，{review}",
    }
    feedback_title(severity: Text, title, block) { en: "[{severity}] {title} ({block})", zh: "[{severity}] {title}（{block}）" }
    feedback_anchor(anchor) { en: "You wrote: {anchor}", zh: "原文：{anchor}" }
    feedback_evidence(place, quote) { en: "Evidence, {place}: {quote}", zh: "证据 {place}：{quote}" }
}
