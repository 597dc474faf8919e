use anstyle::Style;

use super::*;

#[track_caller]
fn check(source: &str, width: usize, expected: &[&str]) {
    assert_eq!(texts(&render(source, width, THEME)), expected);
}

fn in_style(source: &str, style: Style) -> Vec<String> {
    let spans = render(source, 80, THEME).into_iter().flat_map(|line| line.spans);
    spans.filter(|span| span.style == style).map(|span| span.text).collect()
}

#[test]
fn prose_wraps_and_keeps_its_line_breaks() {
    check("\u{feff}\n\none two three\r\nfour\n\n\n\nfive\n\n", 9, &["one two", "three", "four", "", "five"]);
    check(" \n\n", 9, &[]);
}

#[test]
fn bars_with_no_cell_between_them_are_no_table() {
    check("|\n|\ntext", 9, &["|", "|", "text"]);
}

#[test]
fn headings_and_rules() {
    check(
        "# One #\ntext\n## C#\n#3 stays\n\nTwo\n===\n***",
        8,
        &["One", "text", "", "C#", "#3 stays", "", "Two", "────────"],
    );
    assert_eq!(in_style("### Title\nbody", THEME.heading), ["Title"]);
}

#[test]
fn emphasis_works_beside_chinese_punctuation() {
    for (source, bold) in [
        ("**注意：**正文", "注意："),
        ("这是**“引用”**的话", "“引用”"),
        ("见**（一）**和", "（一）"),
        ("**Note:**正文", "Note:"),
        ("**注意：**see", "注意："),
    ] {
        assert_eq!(in_style(source, THEME.strong), [bold]);
        check(source, 80, &[&source.replace("**", "")]);
    }
    check("用**`x`**和 `中**文`，2 * 3，\\*星\\*，3~5天，6~8天", 80, &["用x和 中**文，2 * 3，*星*，3~5天，6~8天"]);
}

#[test]
fn inline_styles_nest_and_span_lines() {
    assert_eq!(in_style("**a\nb** c", THEME.strong), ["a", "b"]);
    assert_eq!(in_style("**a `b`**", THEME.code.bold()), ["b"]);
    assert_eq!(in_style("*a* ~~b~~ snake_case_name", Style::new().italic()), ["a"]);
    assert_eq!(in_style("*a* ~~b~~", Style::new().strikethrough()), ["b"]);
}

#[test]
fn a_link_shows_its_address_once() {
    check("[docs](http://a.test) <http://b.test> [c.rs](c.rs)", 80, &["docs (http://a.test) http://b.test c.rs"]);
    check("see [1]\n\n[1]: http://a.test", 80, &["see [1]", "", "[1]: http://a.test"]);
}

#[test]
fn html_is_text() {
    check("<div>\nVec<T> a<br>b <!-- c -->\n</div>", 80, &["<div>", "Vec<T> a<br>b <!-- c -->", "</div>"]);
}

#[test]
fn controls_get_through_neither_raw_nor_as_entities() {
    check("a\x1b[2J&#27;&#x9b;&#x202e;b [c](d&#7;) &amp;", 80, &["ab c (d) &"]);
}

#[test]
fn lists_nest_and_hang() {
    let source = "- one two three\n  - four\n\n    five\n- [x] six\n- [ ] ten ten ten\n-\n\n10. a\n  - b\n\t\t- c\nend";
    let expected =
        ["• one two", "  three", "  ◦ four", "", "    five", "[✓] six", "[ ] ten ten", "    ten", "•", "", "10. a"];
    assert_eq!(texts(&render(source, 12, THEME))[..11], expected);
    assert_eq!(texts(&render(source, 40, THEME))[9..], ["    ◦ b", "      • c", "end"]);
}

#[test]
fn quotes_nest_and_hold_other_blocks() {
    check(
        "a\n\n> b c d e f\n>\n> > g\n> - h\n\n> i",
        9,
        &["a", "", "│ b c d e", "│ f", "│", "│ │ g", "│ • h", "", "│ i"],
    );
}

#[test]
fn code_copies_as_its_source_wherever_it_is() {
    let long = "x ".repeat(3000);
    let code = ["cat <<EOF", "\t**a**  ", "", "  > - b", &long, "EOF"];
    for (opening, margin) in [("", ""), ("1. run\n", "   "), ("> ", "> "), ("- a\n  - ", "    ")] {
        let first = if opening.ends_with('\n') { margin } else { "" };
        let body: String = code.iter().map(|line| format!("{margin}{line}\n")).collect();
        let rows = texts(&render(&format!("{opening}{first}```sh\n{body}{margin}```"), 20, THEME));
        assert_eq!(rows[rows.len() - 8..], [&["╭── sh"][..], &code, &["╰──"]].concat(), "{opening:?}");
    }
}

#[test]
fn a_fence_ends_only_at_its_match_or_with_the_text() {
    check(
        "````md\n```\n~~~~\n````\n```a``` b\n~~~\nc\n",
        20,
        &["╭── md", "```", "~~~~", "╰──", "a b", "╭──", "c", "╰──"],
    );
    check("a\n\n    # *b*   c d e f", 8, &["a", "", "    # *b*   c d e f"]);
    assert!(render("```rust,ignore\nfn a() {}", 20, THEME)[1].spans.len() > 1);
}

#[test]
fn tables_align_by_cells() {
    let source = "See:\n| 名称 | n | mid |\n|---|--:|:-:|\n| a | 100 | x |\n| `a|b` | 2 | \\| |\n| c |\nend";
    check(
        source,
        40,
        &["See:", "", "名称    n  mid", "────  ───  ───", "a     100   x", "a|b     2   |", "c", "", "end"],
    );
    check("a | b\n- | -\n1 | 2 | 3", 40, &["a  b", "─  ─────", "1  2 | 3"]);
}

#[test]
fn cells_wrap_and_too_many_columns_become_fields() {
    let source = "|id|text|\n|-|-|\n|1|one two three|\n|2|a<br>b|";
    check(source, 12, &["id  text", "──  ────────", "1   one two", "    three", "", "2   a", "    b"]);
    check(source, 9, &["id: 1", "text: one", "two three", "", "id: 2", "text: a", "b"]);
}

#[test]
fn a_late_row_widens_its_column_when_there_is_room() {
    let source = format!("|n|v|\n|-|-|\n{}|1000|b|", "|1|a|\n".repeat(50));
    assert_eq!(render(&source, 40, THEME).last().map(Line::text).as_deref(), Some("1000  b"));
    let full = source.replace("|a|", "|one two three|");
    assert_eq!(render(&full, 16, THEME).last().map(Line::text).as_deref(), Some("1000  b"));
}
