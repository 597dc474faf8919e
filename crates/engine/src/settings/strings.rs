sotto_i18n::strings! {
    changed_meanwhile(key, value) {
        en: "{key} was set to “{value}” elsewhere meanwhile, so nothing was saved. Save again to replace that.",
        zh: "{key} 刚在别处被改为“{value}”，本次未保存。再次保存即可覆盖。",
    }
}
