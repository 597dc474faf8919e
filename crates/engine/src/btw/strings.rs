sotto_i18n::strings! {
    question_too_long(most) {
        en: "The question has more than {most} characters. Shorten it and ask again.",
        zh: "问题超过了 {most} 个字符，请缩短后再问。",
    }
}
