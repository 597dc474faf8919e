//! Text as agents and their tools write it, made from the run's seed.

use fastrand::{choice, usize as number};

const WORDS: &str = "the queue Worker retries each upload until cache expires and then logs an error with its path \
    缓存 策略 需要 重新 设计， 因为 数据库 连接 经常 超时。 请 检查 配置 文件 和 测试 结果";
/// No generated text has it, so finding where it was put takes a scan of everything.
pub const RARE: &str = "麒麟";

pub fn prose(words: usize) -> String {
    let all: Vec<_> = WORDS.split_whitespace().collect();
    (0..words).map(|_| all[number(..all.len())]).collect::<Vec<_>>().join(" ")
}

/// At least so many bytes of paragraphs, tables, long lists and diffs.
pub fn markdown(bytes: usize) -> String {
    let mut text = String::new();
    while text.len() < bytes {
        text += &match number(..8) {
            0 => {
                let row = |n| format!("| `{}` | {} | {n} |\n", name(), prose(number(2..12)));
                format!("| Name | 说明 | Count |\n|---|---|--:|\n{}", lines(number(3..30), row))
            }
            1 => lines(number(5..60), |n| format!("{}. **{}** {}\n", n + 1, name(), prose(number(3..15)))),
            2 => format!("```diff\n{}```\n", lines(number(10..80), |_| format!("{} {}", sign(), source(1)))),
            _ => format!("{} `{}` {}\n", prose(number(10..60)), name(), prose(number(5..30))),
        };
        text.push('\n');
    }
    text
}

pub fn source(count: usize) -> String {
    lines(count, |_| format!("export const {} = await {}({}) // {}\n", name(), name(), number(..999), prose(3)))
}

/// As a test runner prints it, colours included.
pub fn tool_output(count: usize) -> String {
    lines(count, |_| format!("\x1b[32mok\x1b[0m {}::{} ({} ms) {}\n", name(), name(), number(..500), prose(4)))
}

/// A word that nothing else spells. It has no digit or capital, which a rewrite may not add.
pub fn marker() -> String {
    (0..8).filter_map(|_| choice(['j', 'k', 'q', 'v', 'x', 'z'])).collect()
}

fn name() -> String {
    format!("{}_{}", choice(["load", "parse", "retry", "flush", "merge"]).unwrap_or_default(), number(..10_000))
}

fn sign() -> char {
    choice(['+', '-', ' ']).unwrap_or_default()
}

fn lines(count: usize, line: impl FnMut(usize) -> String) -> String {
    (0..count).map(line).collect()
}
