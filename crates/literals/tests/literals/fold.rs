use sotto_literals::{Folded, check};

const PYTHON: &str = r#"Traceback (most recent call last):
  File "shop/cart.py", line 8, in total
    return prices[item]
KeyError: 'pear'

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "shop/cart.py", line 10, in total
    raise LookupError(item)
LookupError: pear"#;

const PASTES: &[&str] = &[
    PYTHON,
    "2025-03-01 09:00:00 INFO starting the worker\nWaiting for the queue to come up\n\
     2025-03-01 09:00:05 WARN 连接超时\n\n2025-03-01 09:00:09 ERROR why did we get here?\n2025-03-01 09:00:10 INFO bye",
    "   Compiling shop v0.1.0\nerror[E0308]: mismatched types\n --> src/main.rs:2:18\n  \
     |\n2 |     let n: u8 = \"a\";\n  \
     |                 ^^^ expected `u8`\n\nFor more information about this error, try `rustc --explain E0308`.",
    "Exception in thread \"main\" java.lang.IllegalStateException: the cart is empty\n\
     \tat shop.Cart.pay(Cart.java:31)\n\
     Caused by: java.io.IOException: closed\n\t... 4 more",
    "TypeError: Cannot read properties of undefined (reading 'id')\n    at pay (/srv/shop/cart.js:3:9)\n    \
     at async Promise.all (index 0)\n    at /srv/shop/main.js:8:1\n\nNode.js v20.1.0",
    "panic: assignment to entry in nil map\n\ngoroutine 1 [running]:\nshop.(*Cart).Add(0xc000010000, {0x4b, 0x3})\n\
     \t/srv/shop/cart.go:12 +0x1d\nmain.main()\n\t/srv/shop/main.go:7 +0x18\nexit status 2",
    "running 2 tests\ntest cart::adds ... ok\ntest cart::pays ... FAILED\n\nfailures:\n\n---- cart::pays stdout ----\n\
     the cart is empty\nthread 'cart::pays' panicked at src/cart.rs:9:5:\n\ntest result: FAILED. 1 passed; 1 failed",
    "{\n  \"question\": \"why is my order late?\",\n  \"tags\": [\n    \"it is urgent\",\n    \"加急\"\n  ],\n  \
     \"customer\": {\n    \"name\": \"somebody or other\",\n    \"orders\": 12\n  }\n}",
    "diff --git a/README.md b/README.md\n--- a/README.md\n+++ b/README.md\n@@ -1,3 +1,3 @@\n \
     I wrote this for my shop.\n \n\
     -Why would you use it?\n+Here is why you would use it.",
    "$ git status\nOn branch main\nUntracked files:\n  \
     (use \"git add <file>...\" to include in what will be committed)\n\
     \tnotes.txt\n$ ls -l\ntotal 4\n-rw-r--r-- 1 me me 5 notes.txt",
    "Sent batch 1 to the mail server\nSent batch 2 to the mail server\nSent batch 3 to the mail server\n\n\
     Sent batch 4 to the mail server\nSent batch 5 to the mail server\nSent batch 6 to the mail server",
];

#[test]
fn a_paste_folds_to_the_prose_around_it() {
    for paste in PASTES {
        for (before, after) in [("this keeps failing", "fix it and leave the tests alone"), ("又挂了", "帮我看下")]
        {
            for (paste, newline) in
                [(paste.to_string(), "\n"), (paste.to_string(), "\r\n"), (format!("```\n{paste}\n```"), "\n")]
            {
                let draft = format!("{before}\n{paste}\n{after}").replace('\n', newline);
                let folded = Folded::new(&draft);
                assert_eq!(folded.text(), [before, "⟦1⟧", after].join(newline));
                assert_eq!(folded.unfold(folded.text()), draft);
            }
        }
    }
}

#[test]
fn placeholders_avoid_the_drafts_own_and_have_previews() {
    let folded = Folded::new(&format!("what is ⟦1⟧ here?\n```text\n{PYTHON}\n```\nand\nx = 1"));
    assert_eq!(folded.text(), "what is ⟦1⟧ here?\n⟦2⟧\nand\nx = 1");
    assert_eq!(folded.previews(), [("⟦2⟧".into(), "Traceback (most recent call last):".into())]);
}

#[test]
fn a_misplaced_placeholder_is_put_right() {
    let draft = format!("fix\n{PYTHON}\nsoon");
    for reply in ["Fix ⟦1⟧ soon.", "Fix `⟦1⟧`, soon.", "Fix\n   ⟦1⟧\nsoon.", "Fix\n```text\n⟦1⟧\n```\nsoon."]
    {
        let rewrite = Folded::new(&draft).unfold(reply);
        assert_eq!(rewrite, format!("Fix\n{PYTHON}\nsoon."), "{reply}");
        assert_eq!(check(&draft, &rewrite), Ok(()));
    }
}

#[test]
fn a_lost_repeated_or_invented_placeholder_is_caught() {
    let draft = format!("fix\n{PYTHON}");
    let changes = |reply| check(&draft, &Folded::new(&draft).unfold(reply)).unwrap_err();
    assert_eq!(changes("Fix it.").missing, [PYTHON]);
    assert_eq!(changes("Fix ⟦1").missing, [PYTHON]);
    assert_eq!(changes("Fix\n⟦1⟧\nSee ⟦1⟧.").invented, ["⟦1⟧"]);
    assert_eq!(changes("Fix\n⟦1⟧\n⟦2⟧").invented, ["⟦2⟧"]);
    assert_eq!(changes("```\nFix\n⟦1⟧\n```").invented.len(), 1);
}

#[test]
fn half_a_placeholder_never_shows_while_streaming() {
    let folded = Folded::new(&format!("修\n{PYTHON}\n谢谢"));
    let reply = "请修复：\n⟦1⟧\n谢谢。";
    let whole = folded.unfold(reply);
    for (end, _) in reply.char_indices() {
        assert!(whole.starts_with(&folded.unfold(&reply[..end])), "{}", &reply[..end]);
    }
}

#[test]
fn further_texts_share_the_numbering_and_a_reply_can_be_folded_again() {
    let block = |word: &str| format!("```\n{}```", format!("{word}\n").repeat(40));
    let (first, second) = (block("first"), block("second"));
    let mut folded = Folded::new(&format!("why?\n{first}"));
    assert_eq!(folded.add(&format!("{second}\nand\n{first}")), "⟦2⟧\nand\n⟦3⟧");
    let reply = "Why?\n⟦2⟧\n⟦1⟧\nand\n⟦3⟧";
    assert_eq!(folded.refold(&folded.unfold(reply)), reply);
}
