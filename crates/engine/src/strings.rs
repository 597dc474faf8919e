sotto_i18n::strings! {
    // Serving
    cannot_serve(path, why) { en: "The engine cannot use {path}: {why}", zh: "引擎无法使用 {path}：{why}" }
    already_served(home) { en: "Another engine already serves {home}.", zh: "已有另一个引擎在为 {home} 服务。" }
    no_hello { en: "A client must begin with hello.", zh: "客户端必须先发送 hello。" }
    client_too_old {
        en: "The host runs a newer Sotto, which this one cannot talk to. Quit, and start the newer `sotto`.",
        zh: "宿主运行的是更新的 Sotto，当前版本无法与它通信。请退出后启动新版 `sotto`。",
    }
    host_too_old {
        en: "The host runs an older Sotto, which this one cannot talk to. It restarts once its work ends and its page is closed: try again in a moment, or run `sotto host stop`.",
        zh: "宿主运行的是旧版 Sotto，当前版本无法与它通信。等任务结束、网页关闭后它会自动重启：请稍后再试，或运行 `sotto host stop`。",
    }
    upgrade_waits {
        en: "The host still runs the earlier Sotto. It restarts by itself once its work ends and its page is closed.",
        zh: "宿主仍在运行升级前的 Sotto。等任务结束、网页关闭后，它会自动重启。",
    }
    upgrade_own_host {
        en: "The DSH that you started has another build of Sotto. Run `sotto plugin pack`, add that package to its profile, and restart it.",
        zh: "你自己启动的 DSH 装的是另一个版本的 Sotto。请运行 `sotto plugin pack`，把生成的插件包装进它的 profile，然后重启它。",
    }
    untested_host(found, tested) {
        en: "This host is DSH {found}; Sotto was tested with {tested}.",
        zh: "当前宿主是 DSH {found}，Sotto 测试过的版本是 {tested}。",
    }
    missing_service(names) {
        en: "This host has no {names} service, so what needs it is off.",
        zh: "当前宿主缺少 {names} 服务，依赖它的功能已停用。",
    }
    other_environment(name) {
        en: "{name} differs between this terminal and the running host, which keeps its own. To use this terminal's, run `sotto host stop` and start again.",
        zh: "本终端的 {name} 与正在运行的宿主不同，宿主仍使用它自己的值。要改用本终端的值，请运行 `sotto host stop` 后重新启动。",
    }
    no_sandbox {
        en: "There is no shell sandbox, so the agent cannot run commands. Install bubblewrap (`apt install bubblewrap`, `dnf install bubblewrap`), then run `sotto host stop`.",
        zh: "没有可用的 shell 沙箱，智能体无法执行命令。请安装 bubblewrap（`apt install bubblewrap` 或 `dnf install bubblewrap`），然后运行 `sotto host stop`。",
    }

    // Signing in
    bad_key {
        en: "That is not a key: it is empty, or holds spaces or full-width characters. Paste it again.",
        zh: "这不是有效的密钥：内容为空，或含有空格、全角字符。请重新粘贴。",
    }
    bad_url {
        en: "Give the base URL in ASCII and without a password, like https://example.com/v1.",
        zh: "请用半角字符填写不含密码的接口地址，例如 https://example.com/v1。",
    }

    // Sessions
    session_held {
        en: "Another DSH process has this session open, so it is read-only here. Close it there, or use /fork to go on in a copy.",
        zh: "另一个 DSH 进程正在使用这个会话，这里只能查看。可以先在那边关闭，或用 /fork 在副本中继续。",
    }
    session_not_found { en: "There is no such session. `sotto -r` lists them.", zh: "找不到这个会话。运行 `sotto -r` 可查看全部会话。" }
    no_session_here {
        en: "No session has been used in this folder yet. `sotto -r` lists those of other folders.",
        zh: "这个文件夹还没有会话。运行 `sotto -r` 可查看其他文件夹的会话。",
    }
    blank_session { en: "This session has no conversation to ask about yet.", zh: "这个会话还没有可供提问的对话。" }
    unknown_command(line) { en: "This session's preset has no command {line}.", zh: "当前会话的预设没有 {line} 这个命令。" }

    left_the_queue { en: "That message is no longer waiting.", zh: "这条消息已经不在队列中。" }
    cannot_steer { en: "The turn has ended, so the message stays queued.", zh: "回合已经结束，消息仍留在队列中。" }

    // Images
    model_takes_no_images(model) {
        en: "{model} cannot read images. Choose one that can with /model, or delete the image.",
        zh: "{model} 不支持图片。请用 /model 换一个支持图片的模型，或删掉图片。",
    }
    too_many_images(limit) { en: "A message may have at most {limit} images.", zh: "一条消息最多附带 {limit} 张图片。" }
    images_too_large(mib) { en: "A message's images may be {mib} MiB together.", zh: "一条消息的图片总共不能超过 {mib} MiB。" }
    image_too_large(name, mib) { en: "{name} is larger than {mib} MiB. Shrink it.", zh: "{name} 超过了 {mib} MiB，请先压缩。" }
    image_too_wide(name, width, height, side, megapixels) {
        en: "{name} is {width}×{height}; the limits are {side} a side and {megapixels} megapixels. Shrink or crop it.",
        zh: "{name} 的尺寸是 {width}×{height}，上限为单边 {side} 像素、总计 {megapixels} 百万像素。请先缩小或裁剪。",
    }
    not_an_image(name, kinds) { en: "{name} is not an image of a kind that can be sent: {kinds}.", zh: "{name} 不是可发送的图片，支持的格式：{kinds}。" }
    image_unreadable(name, why) { en: "{name} cannot be read. Attach it again. ({why})", zh: "无法读取 {name}，请重新附加。（{why}）" }

    // Providers
    no_key {
        en: "There is no API key yet. Add one with /login in the terminal, or set DEEPSEEK_API_KEY.",
        zh: "还没有 API 密钥。请在终端里用 /login 添加，或设置 DEEPSEEK_API_KEY。",
    }
    wrong_key {
        en: "The provider refused the API key. Enter another with /login in the terminal.",
        zh: "服务商拒绝了这个 API 密钥。请在终端里用 /login 重新输入。",
    }
    no_balance { en: "The provider account is out of credit. Top it up, then try again.", zh: "服务商账户余额不足，请充值后重试。" }
    rate_limited { en: "The provider is limiting requests. Wait a little, then try again.", zh: "请求过于频繁，被服务商限流。请稍后重试。" }
    context_full {
        en: "This is more than the model can read at once. Shorten it, or /compact the session.",
        zh: "内容超出了模型的上下文窗口。请缩短内容，或用 /compact 压缩会话。",
    }
    unreachable(detail) {
        en: "The provider could not be reached. Check the network, any proxy and the base URL. ({detail})",
        zh: "无法连接服务商。请检查网络、代理和接口地址。（{detail}）",
    }
    provider_down(detail) { en: "The provider failed. Try again shortly. ({detail})", zh: "服务商出错，请稍后重试。（{detail}）" }
    provider_error(detail) { en: "The request failed: {detail}", zh: "请求失败：{detail}" }
    no_model(detail) {
        en: "That model is not set up in this host. Check the settings, or use /login. ({detail})",
        zh: "宿主中没有配置这个模型。请检查设置，或使用 /login。（{detail}）",
    }

    // Side calls
    empty_reply { en: "The model returned nothing. Try again.", zh: "模型没有返回内容，请重试。" }
    reasoning_only {
        en: "The model reasoned but gave no answer. Try again, or lower the reasoning effort.",
        zh: "模型只做了推理，没有给出回答。请重试，或调低推理强度。",
    }
    cut_off {
        en: "The reply was cut off at the output limit. Raise the limit or shorten the input.",
        zh: "回复达到输出上限而被截断。请调高上限或缩短输入。",
    }
    called_a_tool { en: "The model tried to use a tool instead of answering. Try again.", zh: "模型没有回答，而是试图调用工具。请重试。" }
    reply_too_long(limit) { en: "The reply ran past {limit} characters and was stopped.", zh: "回复超过 {limit} 个字符，已中止。" }
    unparsable { en: "The model's reply was not in the form asked for. Try again.", zh: "模型的回复不符合要求的格式，请重试。" }
    timed_out(seconds) { en: "The model did not finish within {seconds} s. Try again.", zh: "模型未能在 {seconds} 秒内完成，请重试。" }
    too_many_calls(limit) {
        en: "{limit} side calls are running already. Wait for one, or raise sideCalls.maxConcurrent.",
        zh: "已有 {limit} 个旁路调用在进行。请稍候，或调高 sideCalls.maxConcurrent。",
    }
    session_budget(limit) {
        en: "This would take the session's side calls past {limit} tokens. Raise sideCalls.sessionTokens to go on.",
        zh: "本会话的旁路调用将超过 {limit} token。调高 sideCalls.sessionTokens 后可继续。",
    }
    daily_budget(limit) {
        en: "This would take side calls past {limit} tokens in 24 hours. Wait, or raise sideCalls.dailyTokens.",
        zh: "旁路调用在 24 小时内将超过 {limit} token。请稍后再试，或调高 sideCalls.dailyTokens。",
    }
    empty_question { en: "There is no question to ask.", zh: "问题是空的。" }

    // Rewrite
    empty_draft { en: "There is nothing to rewrite. Write a draft first.", zh: "没有可改写的内容，请先写一段草稿。" }
    provider_needs_model(provider) {
        en: "The settings name the provider {provider} but no model. Set both, or neither.",
        zh: "设置中指定了提供方 {provider}，但没有指定模型。请同时设置，或都留空。",
    }
    rewrite_refused(faults: Text) { en: "The rewrite was refused and your draft is as it was. {faults}", zh: "改写未通过检查，草稿保持原样。{faults}" }
    literals_missing(literals) { en: "It changed or dropped: {literals}.", zh: "被改动或丢失：{literals}。" }
    literals_invented(literals) { en: "It added: {literals}.", zh: "凭空多出：{literals}。" }
    question_lost { en: "The draft asks a question and the rewrite does not.", zh: "草稿是在提问，改写后却不是。" }
    language_changed { en: "It is not in the draft's language.", zh: "改写没有使用草稿的语言。" }
}
