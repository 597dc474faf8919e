sotto_i18n::strings! {
    about { en: "Rewrite the draft in clearer words", zh: "把草稿改写得更清楚" }
    rewriting { en: "Rewriting…", zh: "正在改写…" }
    rewritten { en: "Rewritten", zh: "已改写" }
    cancelled { en: "Rewrite cancelled.", zh: "已取消改写。" }
    stale { en: "You changed the draft meanwhile, so the rewrite was dropped.", zh: "改写期间草稿有改动，已丢弃改写结果。" }
    unchanged(route) { en: "The draft is already clear, says {route}.", zh: "{route} 认为草稿已经足够清楚，未作改动。" }
}
