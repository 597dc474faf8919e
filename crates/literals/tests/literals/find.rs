use sotto_literals::{Kind, find};

/// Each case is a text with its literals marked `«so»`.
fn assert_marked(cases: &[&str]) {
    let mark = |case: &&str| {
        let mut text = case.replace(['«', '»'], "");
        for literal in find(&text).iter().rev() {
            text.insert(literal.range.end, '»');
            text.insert(literal.range.start, '«');
        }
        text
    };
    let wrong: Vec<_> = cases.iter().map(|case| (case, mark(case))).filter(|(case, got)| *case != got).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn literals_in_english_prose() {
    assert_marked(&[
        "keep «{id}», «0.50», «./a_b.rs» and «$HOME».",
        "call «load(path, strict=True)» or «Vec<String>» via «std::fs::read», then «getUser»'s «--dry-run»",
        "from «-5» to «1,000», «5 ms», «20%», «v1.2.3-rc.1», «2024-01-02» at «12:30», «3»-«5 days»",
        "see «https://example.com/a_(b)?q=1#c». Or («www.example.com/x»), or [this](«http://localhost:3000/»)",
        r"open «C:\Program Files\My App\a.exe», «~/.config/app.toml», «src/main.rs:12» and «*.log»",
        "run «git push origin main» then «npm install lodash» and «cargo test --all» again",
        "«npm install» fails, but «docker build -t web .» works",
        "it says «\"not found.\"» or «'gone'» or «“nope”», not «`a b`» or «``a ` b``»",
        "i get «TypeError: x is not a function» when i click",
        "it fails with «permission denied» if «DEBUG = True»",
        "«min()»/«max()» are «user_id»-based",
    ]);
}

#[test]
fn literals_in_chinese_prose() {
    assert_marked(&[
        "为啥«cargo test»这么慢？",
        "把«src/a.rs»里的«max_len»改成«30秒»，别动«「保存」»按钮。",
        "«npm run dev»报错«Cannot find module 'x'»咋办",
        "看«https://example.com/a?b=1»，还有«/tmp/a»和«/tmp/b»",
        r"打开«D:\项目\说明_v2.docx»看看，还有«~/文档/周报.md»里的",
        "把 «年度预算.xlsx» 发我，«src/»目录下的«main.rs»别动",
        "重启«order-service»，读/写都要测",
        "这句«select id from users order by id»很慢",
    ]);
}

#[test]
fn prose_is_left_alone() {
    assert_marked(&[
        "don't touch the users' data, it's theirs and/or ours, e.g. the read-only file(s), i.e. w/o a backup",
        "wait...what? it broke.then i restarted the server(which is old) and the APIs were fine",
        "make sure to go find the cat, then make test coverage better",
        "press ctrl+c on macOS, as GitHub says; more users = more load",
        "this is _really not_ **good** - fix it -- soon",
        "1. first\n2) second\n- third\n## Fourth\n3、第五",
        "do this: 1) build 2) test",
        "1先升级2再测试",
        "Warning: this is urgent\nNote: be careful\nimport the data first\nif it fails, tell me:\nreturn the result;",
        "    This indented paragraph is only a sentence.\n\n    这一段只是缩进了。",
        "warning: this touches prod\n\n● 登录\n● 注册\n✓ login works",
        "- outer item\n\n    continued here\n    - inner item",
    ]);
}

#[test]
fn blocks_end_where_the_prose_resumes() {
    assert_marked(&[
        "fix\n«```rust\n/// ```\nlet a = 1;\n```»\nplease",
        "fix\n«````\n```\n````»\nand\n«~~~\nx\n~~~»",
        "看这个：«```py\nprint(1)\n```»有问题",
        "«```»\n«x = 1»\nwhy is this wrong?",
        "try\n\n«    frob all\n    x = 1»\n\nand report",
        "this\n«def f(x):\n\tif x:\n\t\treturn 1\n\n\treturn 2»\nis wrong, use\n«import os»\nthanks",
        "config:\n«services:\n  web:\n    image: nginx»\n为什么起不来",
        "«ERROR disk full»\nthen after a restart\n«ERROR disk still full»",
        "«>>> f()\nNone»\nThat breaks the caller.\n«>>> g()»",
        "«KeyError: 'id'» 这是为啥",
        "- build it\n«  cargo build»\n  and see if it works\n«  cargo test»",
        "«@@ -1 +1 @@\n-why is it so?\n+/// ```\n that is all»\n\n- please review",
        "\u{feff}«x = 1\r\ny = 2»\r\nwhy «3»?\r\n",
    ]);
}

#[test]
fn kinds() {
    let text = "```\na\n```\nx = 1\nso run ls -l on a.rs with `b`, c_d, 5, \"e\" at http://f.io, or broken pipe";
    let kinds: Vec<_> = find(text).iter().map(|literal| literal.kind).collect();
    use Kind::*;
    assert_eq!(kinds, [Fenced, Block, Command, Path, Code, Identifier, Number, Quote, Url, Error]);
}
