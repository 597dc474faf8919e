//! Shell commands without backticks.

use super::Cursor;
use crate::text::{is_function_word, is_one_of, is_word_char, regex, run_len};

/// Whether `line` is one command and nothing else.
pub fn is_command(line: &str) -> bool {
    at(Cursor { before: "", rest: line }) == Some(line.len())
}

/// The length of the command that starts here.
pub(super) fn at(cursor: Cursor) -> Option<usize> {
    if let Some(query) = sql_len(cursor) {
        return Some(query);
    }
    let program = &cursor.rest[..run_len(cursor.rest, is_word_char)];
    if !program.starts_with(|c: char| c.is_ascii_lowercase()) || !cursor.rest[program.len()..].starts_with(' ') {
        return None;
    }
    let is_english =
        is_one_of!(program, "go make find cat touch echo kill head tail sort export source which tar ping");
    let known = is_english || is_program(program);
    if !known && (is_function_word(program) || !cursor.rest[program.len()..].starts_with(" -")) {
        return None;
    }
    let words = arguments(cursor.rest, program.len());
    let &(first, _) = words.first()?;
    let in_chinese = cursor.borders_chinese(words.last()?.1);
    let has_subcommand = is_subcommand(first) || is_program(first);
    let starts = if !known {
        in_chinese && is_flag(first)
    } else if is_english {
        let introduced =
            in_chinese || ["run ", "Run ", "ran ", "running "].iter().any(|verb| cursor.before.ends_with(verb));
        let is_build = matches!(program, "go" | "make") && has_subcommand;
        is_flag(first)
            || (is_build && (introduced || words.get(1).is_some_and(|word| is_shell_syntax(word.0))))
            || (introduced && is_shell_syntax(first))
    } else {
        has_subcommand || is_shell_syntax(first)
    };
    if !starts {
        return None;
    }
    let mut taken = 1;
    while let Some(&(word, _)) = words.get(taken) {
        let previous = words[taken - 1].0;
        let expected = is_program(previous)
            || (taken == 1 && previous.ends_with(".py"))
            || is_one_of!(
                previous,
                "install uninstall add remove run exec checkout switch get compose mod origin && || |"
            )
            || (is_flag(previous) && previous.len() == 2);
        let before_flag = words.get(taken + 1).is_some_and(|next| is_flag(next.0));
        let is_operand =
            !continues_sentence(word) && (expected || before_flag || is_one_of!(word, "origin upstream HEAD"));
        if !(in_chinese || is_shell_syntax(word) || is_operand) {
            break;
        }
        taken += 1;
    }
    Some(words[taken - 1].1)
}

/// A query reads like English, so only Chinese around it shows where it ends.
fn sql_len(cursor: Cursor) -> Option<usize> {
    let query = regex!(r"^(?i-u:select\ [\x20-~]+\ from|insert\ into|delete\ from|update\ \w+\ set)\ [\x20-~]+")
        .find(cursor.rest)?;
    let len = query.as_str().trim_end_matches([' ', ',', '.', '?']).len();
    cursor.borders_chinese(len).then_some(len)
}

/// The words after the program, each with its end, up to the first punctuation mark of the sentence.
fn arguments(command: &str, mut end: usize) -> Vec<(&str, usize)> {
    const MOST_WORDS: usize = 40;
    let mut words = Vec::new();
    while words.len() < MOST_WORDS {
        let argument = regex!(r#"^\ (?: "[^"]*" | '[^']*' | \$\([^)]*\) | ,[!-~] | [!-~&&[^,()`"]] )+"#);
        let Some(found) = argument.find(&command[end..]) else { break };
        let whole = &found.as_str()[1..];
        let is_dots = matches!(whole, "." | "..") || whole.ends_with("/...");
        let word = if is_dots { whole } else { whole.trim_end_matches(['.', ';', ':', '?', '!']) };
        if matches!(word, "" | "-" | "->" | "=>") {
            break;
        }
        words.push((word, end + 1 + word.len()));
        end += found.end();
        if word.len() < whole.len() {
            break;
        }
    }
    words
}

fn is_flag(word: &str) -> bool {
    word.starts_with('-') && word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_alphanumeric())
}

fn is_shell_syntax(word: &str) -> bool {
    // A bare version, as in "python 3.12", is the writer's.
    is_flag(word)
        || word == "--"
        || (word.contains(|c| "/\\._=$*~|&<>@:\"+".contains(c))
            && !regex!(r"^(?:v?[0-9][0-9.x+]*|e\.g|i\.e|and/or|w/o?|&|\+|/)$").is_match(word))
        || (word.starts_with('\'') && word.ends_with('\''))
}

fn continues_sentence(word: &str) -> bool {
    is_function_word(word)
        || ["ed", "ing", "ly", "n't"].iter().any(|ending| word.ends_with(ending))
        || is_one_of!(
            word,
            "fails fail hangs works takes gives throws says shows prints returns crashes breaks broke errors keeps
             gets runs needs uses output command step first twice afterwards inside"
        )
}

fn is_program(word: &str) -> bool {
    is_one_of!(
        word,
        "adb apt awk bash brew bun bundle cargo cd chmod chown clang cmake composer conda cp curl deno df dnf docker
         dotnet du ffmpeg flutter gcc gh git gradle grep helm java javac journalctl kubectl ln ls lsof mkdir mv mvn
         mypy node npm npx pip pip3 pnpm podman poetry ps psql pytest python python3 rg rm rsync ruff rustc rustup scp
         sed sh ssh sudo systemctl terraform tox tsc uv wget xargs yarn yum"
    )
}

fn is_subcommand(word: &str) -> bool {
    is_one_of!(
        word,
        "activate add apply audit aux bench bisect blame branch build check checkout cherry-pick ci clean clippy clone
         commit compose create delete deploy describe dev diff doc enable exec fetch fmt freeze generate get init
         install lint list log login logs merge mod new outdated package plan ps publish pull push rebase reload
         remote remove reset restart restore revert rm run serve show start stash status stop switch sync tag test
         tree uninstall update upgrade vet"
    )
}
