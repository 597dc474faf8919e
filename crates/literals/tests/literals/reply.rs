use sotto_literals::unwrap_reply;

#[test]
fn what_the_model_added_is_removed() {
    for (draft, reply, expected) in [
        ("fix it", "\n  Fix it. \n", "Fix it."),
        ("fix it", "Rewritten: Fix it.", "Fix it."),
        ("fix it", "**Rewritten draft:**\n\nFix it.", "Fix it."),
        ("fix it", "Sure! Here is the rewritten draft:\r\n\r\n\"Fix it.\"", "Fix it."),
        ("修一下", "改写后：请修复。", "请修复。"),
        ("修一下", "好的，以下是改写后的草稿：\n「请修复。」", "请修复。"),
        ("fix it", "<draft>\nFix it.\n</draft>", "Fix it."),
        ("fix it", "<draft>\nFix", "Fix"),
        ("fix it", "```text\nFix it.\n```", "Fix it."),
        ("fix\n```\na\n```", "```\nFix:\n```\na\n```\n```", "Fix:\n```\na\n```"),
        ("```\na\n```", "````\n```\na\n```\n````", "```\na\n```"),
        ("rename \"a\" to \"b\"", "\"Rename \"a\" to \"b\"\"", "Rename \"a\" to \"b\""),
        ("rewrite the parser", "Rewrite: Rewrite the parser.", "Rewrite the parser."),
        ("    x = 1\n\nwhy", "\n    x = 1\n\nWhy?\n", "    x = 1\n\nWhy?"),
    ] {
        assert_eq!(unwrap_reply(draft, reply), expected);
    }
}

#[test]
fn what_the_draft_had_stays() {
    for (draft, reply) in [
        ("rewritten: the parser", "Rewritten: the parser."),
        ("here is the revised version of my plan\nship it", "Here is the revised version:\nShip it."),
        ("改写：这句话", "改写：这句话。"),
        ("here is the error: none", "Here is the error: none."),
        ("\"fix it\"", "“Fix it”"),
        ("so \"a\" became \"b\"", "\"a\" became \"b\""),
        ("保存改成提交", "“保存”改成“提交”"),
        ("<draft>a</draft>", "<draft>a</draft>"),
        ("```\na\n```", "```\na\n```"),
        ("see\n```\na\n```\nvs\n```\nb\n```", "```\na\n```\nversus\n```\nb\n```"),
    ] {
        assert_eq!(unwrap_reply(draft, reply), reply);
    }
}
