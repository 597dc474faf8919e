sotto_i18n::strings! {
    no_models { en: "No provider is set up yet. /login adds one.", zh: "还没有可用的提供方，请用 /login 添加。" }
    unknown_model(name) {
        en: "There is no model {name}. /model lists them, and /login adds a provider.",
        zh: "没有 {name} 这个模型。用 /model 查看全部模型，或用 /login 添加提供方。",
    }
    models_unreadable(provider, error) { en: "The models of {provider} cannot be read: {error}", zh: "无法读取 {provider} 的模型：{error}" }
    no_efforts(model) {
        en: "{model} declares no efforts, so its provider decides. A relay's can be declared in `models[].reasoningEfforts`.",
        zh: "{model} 没有声明推理强度，由提供方自行决定。中转接口的模型可在 `models[].reasoningEfforts` 中声明。",
    }
    unknown_effort(model, effort, offered) {
        en: "{model} has no effort {effort}. It offers {offered}.",
        zh: "{model} 不支持推理强度 {effort}，可选：{offered}。",
    }
    preset_locked {
        en: "A session keeps its preset once its first turn has begun, as its history depends on those tools. Use /new, then /preset.",
        zh: "第一个回合开始后，会话的历史就依赖于当前的工具，因此不能再换预设。请先 /new，再 /preset。",
    }
    own_package(name) { en: "{name} is part of Sotto and cannot be changed here.", zh: "{name} 是 Sotto 的一部分，不能在这里更改。" }
    no_pnpm {
        en: "The host needs pnpm on its PATH to change plugins. Run `npm install -g pnpm`, then `sotto host stop`, and try again.",
        zh: "宿主的 PATH 中需要有 pnpm 才能增删插件。请运行 `npm install -g pnpm` 和 `sotto host stop` 后重试。",
    }
    not_a_plugin {
        en: "That package is not a DSH plugin: its package.json has no `dsh.bundle`.",
        zh: "这个包不是 DSH 插件：它的 package.json 中没有 `dsh.bundle`。",
    }
    already_installed {
        en: "That plugin is installed already. To change its version, remove it first.",
        zh: "这个插件已经安装。如需更换版本，请先移除。",
    }
    plugin_failed(detail) { en: "The host's plugin manager failed:\n{detail}", zh: "宿主的插件管理器报错：\n{detail}" }
}
