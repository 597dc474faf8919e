sotto_i18n::strings! {
    original { en: "original", zh: "原始回答" }
    edited { en: "edited question", zh: "修改提问" }
    regenerated { en: "regenerated without memory", zh: "无记忆重新生成" }
    also_by_others { en: "also changed by you or another session", zh: "你或其他会话也改过" }
    by_others { en: "last changed by you or another session", zh: "最后由你或其他会话修改" }
}
