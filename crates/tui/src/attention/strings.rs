sotto_i18n::strings! {
    working { en: "Working", zh: "工作中" }
    waiting { en: "Waiting for you", zh: "等你决定" }
    finished { en: "Finished", zh: "已完成" }
    stopped_early { en: "Stopped before finishing", zh: "未完成就停止了" }
    needs_approval { en: "Needs your approval", zh: "需要你批准" }
    has_question { en: "Has a question for you", zh: "有问题等你回答" }
}
