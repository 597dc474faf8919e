use sotto_literals::{Changes, check};

#[test]
fn faithful_rewrites_pass() {
    let cases = [
        ("fix a.rs, b.rs too. a.rs first", "Fix a.rs first, then b.rs."),
        ("rename foo_bar to baz and run cargo test", "Rename `foo_bar` to `baz`, and run `cargo test`."),
        ("it prints \"done,\" then stops", "It prints “done”, then stops."),
        ("click the save button", "Click the \"Save\" button."),
        ("提示连接redis失败", "提示“连接 Redis 失败”。"),
        ("超时改成30秒，重试3次，最多等2个小时", "把超时改为 30 秒，重试 3 次，最多等待 2 小时。"),
        ("build it then test it", "1. Build it.\n2. Test it once step 1 is done."),
        ("1) build 2) test", "1. Build.\n2. Test."),
        ("push to github, use nodejs, python3 and k8s", "Push to GitHub. Use Node.js, Python 3 and K8s."),
        ("the queryset needs a 5 secs timeout", "The QuerySet needs a 5-second timeout."),
        ("retry three times, 等两秒", "Retry 3 times, 等 2 秒。"),
        ("takes 3-5 days eg in march", "It takes 3 to 5 days (e.g., in March)."),
        ("see http://a.io/x.It is down", "See http://a.io/x. It is down."),
        ("\u{feff}fix\r\n```\r\n\ta\r\n```\r\n", "Fix:\n```\n\ta\n```"),
        ("x = 1\nand also\ny = 2\nare wrong", "These are wrong:\n\nx = 1\n\ny = 2"),
        ("i ran\ncargo build --release\nand it hung", "I ran `cargo build --release` and it hung."),
        ("got KeyError: 'id' when saving", "When saving, I got:\n\nKeyError: 'id'"),
        ("can you fix the login?", "Fix the login."),
        ("能不能帮我看下这个？", "请帮我看一下这个。"),
        ("why is it slow? because of the cache. drop it", "It is slow because of the cache, so drop it."),
        ("why is it slow", "Why is it slow?"),
        ("这个bug就是那个就是说有点烦你懂吧反正fix一下", "请 fix 这个 bug。"),
    ];
    for (draft, rewrite) in cases {
        assert_eq!(check(draft, rewrite), Ok(()), "{draft}");
    }
}

#[test]
fn changed_literals_are_named() {
    let cases: &[(&str, &str, &[&str], &[&str])] = &[
        ("keep 0.50", "Keep 0.5.", &["0.50"], &["0.5"]),
        ("use 10", "Use 100.", &["10"], &["100"]),
        ("use 10, not 10.5", "Do not use 10.5.", &["10"], &[]),
        ("open a.rs", "Open data.rs.", &["a.rs"], &["data.rs"]),
        ("copy .env.example to .env", "Copy .env.example.", &[".env"], &[]),
        ("wait 5 ms", "Wait 5 s.", &["5 ms"], &["5 s"]),
        ("等5秒", "等 5 分钟。", &["5秒"], &["5 分钟"]),
        ("set it to -5", "Set it to 5.", &["-5"], &[]),
        ("set it to 5", "Set it to -5.", &["5"], &["-5"]),
        ("retry 2 times then stop", "1. Retry.\n2. Stop.", &["2"], &[]),
        ("use 7\nERROR job 7 died", "Use it.\nERROR job 7 died", &["7"], &[]),
        ("getUser calls getUser", "GetUser calls getUser.", &[], &["GetUser"]),
        ("speed it up", "Speed up `parse_all` by 50%.", &[], &["parse_all", "50%"]),
        ("优化一下", "在 1 秒内完成优化。", &[], &["1 秒"]),
        ("按钮叫「保存」", "按钮叫「存储」。", &["保存"], &["存储"]),
        ("run cargo test", "Run:\n```\ncargo test\n```", &[], &["```\ncargo test\n```"]),
        ("```\na\n```", "```\na\n```\n```", &[], &["```"]),
        ("```\n\ta\n```", "```\n    a\n```", &["```\n\ta\n```"], &["```\n    a\n```"]),
        ("if x > 0:\n\tgo()", "if x > 0:\n  go()", &["if x > 0:\n\tgo()"], &[]),
        ("x = a\ny = b", "x = a\ny = b + c", &[], &["y = b + c"]),
    ];
    for &(draft, rewrite, missing, invented) in cases {
        let changes = check(draft, rewrite).expect_err(draft);
        assert_eq!(changes.missing, missing, "{draft}");
        assert_eq!(changes.invented, invented, "{draft}");
    }
}

#[test]
fn an_answer_is_not_a_rewrite() {
    for (draft, rewrite) in [
        ("为啥 cargo test 这么慢？", "cargo test 慢是因为要先编译。"),
        ("这个锁有必要吗", "这个锁没有必要。"),
        ("why is the build slow", "The build is slow because of linking."),
        ("It hangs. Is that a bug? ", "It hangs. That is a bug."),
        ("what does `a?` do?", "`a?` returns early."),
    ] {
        assert_eq!(check(draft, rewrite), Err(Changes { lost_question: true, ..Changes::default() }), "{draft}");
    }
}

#[test]
fn a_translation_is_not_a_rewrite() {
    for (draft, rewrite) in [
        ("为啥 cargo test 这么慢？", "Why is cargo test so slow?"),
        ("这个bug帮我fix一下", "Please fix this bug for me."),
        ("fix the login bug", "修复登录的 bug。"),
    ] {
        assert_eq!(check(draft, rewrite), Err(Changes { translated: true, ..Changes::default() }), "{draft}");
    }
}

#[test]
fn one_change_among_many_literals_is_found() {
    let draft: String = (0..20_000).map(|n| format!("k_{n} ")).collect();
    let changes = check(&draft, &draft.replace("k_1234 ", "")).unwrap_err();
    assert_eq!(changes, Changes { missing: vec!["k_1234".into()], ..Changes::default() });
}
