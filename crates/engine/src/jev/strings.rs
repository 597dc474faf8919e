sotto_i18n::strings! {
    bad_key {
        en: "A key has up to 4,096 printable ASCII characters and no spaces. Copy it again.",
        zh: "密钥最多 4096 个可打印的 ASCII 字符，且不含空格。请重新复制。",
    }
}
