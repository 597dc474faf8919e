sotto_i18n::strings! {
    background_host_in_use(home) {
        en: "Sotto's background host is still in use on {home}, so Sotto's features are off in this host. Close its terminals and let its work end, or run `sotto host stop`; this host then takes over by itself.",
        zh: "Sotto 的后台宿主仍在使用 {home}，因此当前宿主中的 Sotto 功能暂不可用。请关闭它的终端并等任务结束，或运行 `sotto host stop`，之后当前宿主会自动接管。",
    }
    other_host(home) {
        en: "Another DSH already runs Sotto on {home}, so Sotto's features are off in this one. Stop the other; this one then takes over by itself.",
        zh: "另一个 DSH 已在 {home} 上运行 Sotto，因此当前宿主中的 Sotto 功能暂不可用。停止那个 DSH 后，当前宿主会自动接管。",
    }
    took_over { en: "The other host has ended. Sotto's features are on.", zh: "另一个宿主已退出，Sotto 功能已启用。" }
}
