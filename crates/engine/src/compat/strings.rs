sotto_i18n::strings! {
    bad_json(why) { en: "The body is not a JSON object: {why}", zh: "请求体不是 JSON 对象：{why}" }
    no_such_call {
        en: "No side call has that id. `sotto usage --json` lists those that are running.",
        zh: "没有这个 id 的旁路调用。`sotto usage --json` 会列出正在进行的调用。",
    }
}
