sotto_i18n::strings! {
    other_port(port) {
        en: "The page is already served on port {port}. Leave out --port, or run `sotto host stop` first.",
        zh: "页面已在端口 {port} 上提供。请去掉 --port，或先运行 `sotto host stop`。",
    }
    port_taken(port, why) {
        en: "Port {port} cannot be used: {why}. Choose another, or leave out --port.",
        zh: "无法使用端口 {port}：{why}。请换一个端口，或去掉 --port。",
    }
    yielded(names) {
        en: "Another plugin already has {names}, so Sotto leaves that to it.",
        zh: "{names} 已被其他插件占用，Sotto 不再提供同名功能。",
    }
}
