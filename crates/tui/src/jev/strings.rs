sotto_i18n::strings! {
    about { en: "Set or clear the key for Jev checks", zh: "设置或清除 Jev 核对的密钥" }
    saved(endpoint) { en: "Jev has a key for {endpoint}", zh: "已保存 {endpoint} 的 Jev 密钥" }
    borrowed(endpoint) { en: "Jev uses TYPESAFE_API_KEY for {endpoint}", zh: "Jev 对 {endpoint} 使用 TYPESAFE_API_KEY" }
    missing(endpoint) { en: "Jev has no key for {endpoint}", zh: "尚未设置 {endpoint} 的 Jev 密钥" }
    set_key { en: "Enter a key", zh: "输入密钥" }
    clear_key { en: "Clear the key", zh: "清除密钥" }
    key { en: "Jev key", zh: "Jev 密钥" }
    key_help {
        en: "The host keeps it in a file that only you can read, not encrypted. Switch the checks on in /settings.",
        zh: "宿主会把它存入仅你可读的文件，不加密。请在 /settings 中开启核对。",
    }

    supports(percent) { en: "supported, {percent}%", zh: "支持，{percent}%" }
    contradicts(percent) { en: "contradicted, {percent}%", zh: "矛盾，{percent}%" }
    insufficient(percent) { en: "not enough to tell, {percent}%", zh: "依据不足，{percent}%" }
    not_checked(why: Text) { en: "not checked: {why}", zh: "未核对：{why}" }
    disagrees { en: "differs from the critic", zh: "与评审结论不一致" }
    usage(input, output) { en: "{input} tokens in, {output} out", zh: "输入 {input} token，输出 {output}" }
    omitted(count) { en: "{count} more not sent", zh: "另有 {count} 条未发送" }
    advisory { en: "Advisory: it changes nothing in the review.", zh: "仅供参考，不改变评审结果。" }
    context_only {
        en: "Compared only with the agent's context. Not enough to tell does not mean wrong.",
        zh: "仅与智能体提供的背景比对；依据不足不代表建议有误。",
    }

    no_exact_claim { en: "no exact claim", zh: "没有可核对的原话" }
    sensitive_input { en: "it seems to hold a secret", zh: "疑似含有密钥" }
    no_source_evidence { en: "no evidence that can be sent", zh: "没有可发送的证据" }
    limited_evidence { en: "its evidence is cut short", zh: "证据不完整" }
    input_too_large { en: "too large to send", zh: "内容过大" }
    disabled { en: "switched off meanwhile", zh: "核对中途被关闭" }
    no_eligible_claims { en: "nothing to check", zh: "没有可核对的内容" }
    invalid_config { en: "the key cannot be read", zh: "无法读取密钥" }
    missing_key { en: "no key; set one with /jev", zh: "没有密钥，请用 /jev 设置" }
    time_unavailable { en: "no time was left", zh: "剩余时间不足" }
    cancelled { en: "cancelled", zh: "已取消" }
    timeout { en: "no answer in time", zh: "等待超时" }
    http_error { en: "the service refused; check the key and address", zh: "服务拒绝了请求，请检查密钥和地址" }
    invalid_response { en: "the response was not valid", zh: "响应无效" }
    transport_error { en: "the service cannot be reached", zh: "无法连接服务" }
}
