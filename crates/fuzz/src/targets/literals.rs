//! The span finder cuts only between characters, passes an unchanged draft, and blames only text that is there.

use sotto_literals::{Folded, check as compare, find, lost, normalise, unwrap_reply};

use crate::Target;

/// A form feed parts the draft from the model's reply.
pub const TARGET: Target = Target {
    check,
    seeds: &[
        "为啥cargo test要跑90秒？看 src/a.rs:12\x0c改写：为什么 `cargo test` 要运行 90 秒？",
        "keep {id}, -0.50 ms, \"a b\" and https://a.io/x?y=1\n```rs\n\x0bab\n\x0b```\nok\x0c<draft>`⟦1⟧`. ok</draft>",
        "报错 KeyError: 'x'\nTraceback (most recent call last):\n  File \"a.py\", line 1\n@@ -1 +1 @@\n-a\n+b\n$ git add -A",
    ],
    words: "\n¦\r\n¦    ¦\t¦\u{feff}¦\u{3000}¦```¦~~~¦`¦\"¦'¦“¦”¦「¦」¦（¦⟦¦⟦1⟧¦ = ¦--¦？¦，¦0.5¦ms¦秒¦é¦İ¦😀¦中文¦报错¦.md¦\
        http://¦C:\\¦git ¦npm install ¦Error: ¦@@ -1¦ERROR ¦> ¦1. ¦<draft>¦</draft>¦Rewritten:¦\x0b¦\x0c",
};

fn check(input: &[u8]) {
    let text = crate::text(input);
    let (draft, reply) = text.split_once('\x0c').unwrap_or((&text, ""));
    let mut end = 0;
    for literal in find(draft) {
        assert!(literal.range.start >= end && draft.get(literal.range.clone()).is_some_and(|span| !span.is_empty()));
        end = literal.range.end;
    }

    let folded = Folded::new(draft);
    assert_eq!(folded.unfold(folded.text()), draft);
    assert_eq!(compare(draft, draft), Ok(()));
    assert_eq!(compare(draft, unwrap_reply(draft, draft)), Ok(()));

    let rewrite = folded.unfold(unwrap_reply(draft, reply));
    let changes = compare(draft, &rewrite).err().unwrap_or_default();
    assert_eq!(lost(draft, &rewrite), changes.missing);
    for (text, blamed) in [(normalise(draft), changes.missing), (normalise(&rewrite), changes.invented)] {
        assert!(blamed.iter().all(|literal| text.contains(literal)), "{blamed:?}");
    }
}
