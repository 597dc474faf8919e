sotto_i18n::strings! {
    advisor { en: "Advisor", zh: "顾问" }
    established { en: "established", zh: "公认做法" }
    depends { en: "it depends", zh: "视情况而定" }
    speculative { en: "speculative", zh: "推测" }
    pitfalls { en: "Pitfalls: ", zh: "陷阱：" }
    verify { en: "Verify: ", zh: "待核实：" }
    unconfirmed(route) { en: "{route} (unconfirmed)", zh: "{route}（未确认）" }
    not_recorded { en: "model not recorded", zh: "未记录模型" }
}
