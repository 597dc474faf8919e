sotto_i18n::strings! {
    original { en: "original", zh: "原始回答" }
    edited { en: "edited question", zh: "修改提问" }
    regenerated { en: "regenerated without memory", zh: "无记忆重新生成" }
    also_by_others { en: "also changed by you or another session", zh: "你或其他会话也改过" }
    by_others { en: "last changed by you or another session, it seems", zh: "最后可能由你或其他会话修改" }
    maybe_moved { en: "may be the only copy of an unrecorded file", zh: "可能是某个未记录文件的唯一副本" }
}
