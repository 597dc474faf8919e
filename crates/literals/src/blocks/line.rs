//! What one line looks like when read alone.

use crate::inline;
use crate::text::{has_cjk, is_function_word, marker_len, regex};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Blank,
    /// Printed by a program.
    Output,
    /// Source code, data or a command.
    Source,
    /// More symbols and names than words.
    Fragment,
    /// A few words: a label or a terse message.
    Phrase,
    /// A sentence, which a program could have printed too.
    Sentence,
    /// The writer speaking: asking, introducing a paste or saying "I".
    Voice,
}

impl Look {
    pub fn of(line: &str) -> Look {
        let line = line.trim();
        if line.is_empty() {
            return Look::Blank;
        }
        if regex!(OUTPUT).is_match(line) {
            return Look::Output;
        }
        let marker = marker_len(line);
        let bare = without_strings_and_comments(&line[marker..]);
        let words = Words::count(&bare);
        let chinese = has_cjk(&bare);
        if marker == 0 && !chinese && is_source(line, &bare, &words) {
            Look::Source
        } else if is_voice(line)
            || line.starts_with("##")
            || (line.ends_with([':', '：']) && words.plain + usize::from(chinese) > 0)
        {
            Look::Voice
        } else if chinese || words.read_as_sentence() {
            Look::Sentence
        } else if marker == 0 && words.plain * 2 < words.all && !line.starts_with(['`', '"', '“', '|', '!']) {
            Look::Fragment
        } else {
            Look::Phrase
        }
    }

    pub fn is_machine(self) -> bool {
        matches!(self, Look::Output | Look::Source)
    }
}

pub fn is_voice(line: &str) -> bool {
    regex!(
        r"(?:^|\s)(?i-u: i | i'm | i've | my | we | our | pls | plz | thanks | why )(?:[\s,]|$)
        | [a-z]\?$ | ^(?i-u:please)\s
        | ^(?i-u: and | but | also | then | so | after\ that | it\ (?:says|shows|gives|prints) | here )[\s,']
        | \ (?:this|these|below|instead)$ | ^(?:This|That|These|It)\ .*\.$
        | 我 | 帮忙 | 请问 | 怎么 | 什么 | 啥 | 咋 | 吗 | ？"
    )
    .is_match(&without_strings_and_comments(line))
}

pub fn is_comment(line: &str) -> bool {
    regex!(r"^\s*(?: \#(?:[^\#]|$) | // | /\* | \*/ | --\s )").is_match(line)
}

fn is_source(line: &str, bare: &str, words: &Words) -> bool {
    if regex!(DECLARATION).is_match(line) || inline::is_command(line) {
        return true;
    }
    // Keywords are function words too, so a statement is told from a sentence by its longest run of bare words.
    (words.longest_run < 5 && regex!(CONTROL_FLOW).is_match(bare.trim_end()))
        || (words.longest_run < 3 && words.function < 3 && regex!(STATEMENT).is_match(bare.trim_end()))
}

fn without_strings_and_comments(line: &str) -> String {
    regex!(r#" "[^"]*" | (?-u:\B)'[^']*' | `[^`]*` | \s(?:\#|//)\s.* "#)
        .replace_all(line, |found: &regex::Captures| {
            if found[0].starts_with(['"', '\'']) {
                "\"\""
            } else if found[0].starts_with('`') {
                "``"
            } else {
                ""
            }
        })
        .into_owned()
}

#[derive(Default)]
struct Words {
    all: usize,
    plain: usize,
    function: usize,
    longest_run: usize,
}

impl Words {
    fn count(line: &str) -> Words {
        let mut words = Words::default();
        let mut run = 0;
        for word in line.split_whitespace() {
            let word = word.trim_start_matches(['(', '*']).trim_end_matches([',', '.', ':', '?', '!', ')', '*']);
            let plain = word.starts_with(char::is_alphabetic)
                && word.chars().all(|c| c.is_alphabetic() || matches!(c, '\'' | '’' | '-'));
            run = if plain { run + 1 } else { 0 };
            words.all += 1;
            words.plain += usize::from(plain);
            words.function += usize::from(plain && is_function_word(word));
            words.longest_run = words.longest_run.max(run);
        }
        words
    }

    fn read_as_sentence(&self) -> bool {
        self.longest_run >= 6 || (self.function > 0 && self.plain >= 3)
    }
}

const OUTPUT: &str = r#"^(?:
    # Log records: a time, a level or a client address comes first.
      \[?\d{4}[-/]\d\d[-/]\d\d[T\ ]\d\d:\d\d:\d\d | \[?\d\d:\d\d:\d\d[\].,\ ] | \[\ *\d+\.\d+\] | [IWEF]\d{4}\ \d\d:
    | \[?(?:[A-Z][a-z]{2}\ +){1,2}\d\d?\ \d\d:\d\d:\d\d | \[\d\d/[A-Z][a-z]{2}/\d{4} | [\d.]{7,15}\ -\ [-\w]+\ \[
    | \[?(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|CRITICAL|SEVERE)(?:\ *\]|:|\ +[^=\ ])
    | \[(?:debug|info|warn|error)\] | (?:time|ts|level)=\S+\ \w+= | [\w.-]+[-_]\d+\ +\|\x20
    | \#\d+\ (?:\[|0x|\d+\.\d|DONE|CACHED) | \x1b\[
    # Errors and stack traces.
    | (?:Uncaught\ |Caused\ by:\ )?[\w.$]*(?:Error|Exception|[a-z]Warning)(?:\ \[\w+\])?:\ +[^\ ] | Caused\ by:
    | (?:error|warning|fatal|panic|hint|remote|fatal\ error)(?:\[\w+\])?:\  | (?:ba|z)?sh:\x20
    | npm\ (?:ERR!|WARN|error|warn) | Traceback\ \(most | File\ "[^"]+",\ line\ \d | During\ handling\ of\ the\ above
    | The\ above\ exception\ was
    | at\ (?:async\ |new\ )?[^\ ]+(?:\ \[as\ \w+\])?\ ?\(.*(?::\d+|Native\ Method|Unknown\ Source|<anonymous>)\)
    | at\ [^\ ]+:\d+$ | at\ [^\ ]+:\d+:\d+ | Exception\ in\ thread\  | \.\.\.\ \d+\ (?:more|common)
    | Node\.js\ v\d+\.\d+\.\d+$ | thread\ '.*panicked | stack\ backtrace: | \d+:\ +(?:0x|<|\w+::)
    | note:\ (?:run\ with|Some\ details) | node:[\w/]+:\d+$ | Require\ stack:$ | Process\ finished\ with\ exit\ code
    | [\w.$]+\.\w+(?:Error|Exception)$ | goroutine\ \d+\ \[ | created\ by\ \w+[./] | exit\ status\ \d+$ | \[signal\ SIG
    # Compilers and build tools.
    | [^\ :]+\.\w+(?::\d+)+(?::\ |:$|\ \+0x|\ -\ error|$) | [^\ ]+\(\d+,\d+\):\  | -->\  | \d*\ *\|(?:$|\ [^|]*$)
    | =\ (?:note|help): | [\^~]{2,} | \^$ | (?:Compiling|Checking|Downloaded|Downloading)\ [\w-]+\ v\d
    | Finished\ .*target\(s\) | Running\ (?:unittests\ |tests/|`target)
    | For\ more\ information\ about\ (?:this|an)\ error | Some\ errors\ have\ detailed | [^\ ]+:\ In\ function\x20
    | In\ file\ included\ from\  | \(use\ "git\  | make(?:\[\d+\])?:\  | Requirement\ already\ satisfied
    | Collecting\ [^\ ]+$ | Successfully\ (?:installed|built)\  | BUILD\ [A-Z]+
    # Test runners.
    | running\ \d+\ tests?$ | test(?:\ [^\ ]+|\w*\ \([\w.]+\))\ \.\.\.\  | test\ result: | failures:$
    | (?:FAILED|PASSED|FAIL|PASS)(?:$|:\ |\s+[^\ ]*[./(]) | (?:={3,}|_{3,}|-{3,})\ .*\ (?:={3,}|_{3,}|-{3,})$ | ={20,}$
    | -{20,}$ | ---\ (?:FAIL|PASS|SKIP): | ===\ RUN | E\ {3} | platform\ \w+\ --\  | collected\ \d+\ item | rootdir:\x20
    | Ran\ \d+\ tests?\ in\  | Ran\ all\ test\ suites | .*\[\ *\d+%\]$ | (?:Tests|Test\ Suites|Snapshots|Time):\ {2,}\d
    | Test\ Suites:\ \d | ok\s+[^\ ]+\s+[\d.]+s$ | [✓✔✕✖●]\ .*(?:\([\d.]+\ ?m?s\)$|›|failing\ tests:)
    | [ℹ│├└┌╭╰]
    # Prompts, block quotes, diffs and tables.
    | (?:\$|>>>|❯|➜)\  | >(?:\ |$) | (?:\([\w.-]+\)\ )?\[?[\w.-]+@[\w.-]+[:\ ][^$\#%]*[$\#%](?:\ |$)
    | (?:PS\ )?[A-Z]:\\[^>]*> | (?:In\ |Out)\[\d+\]: | diff\ --git\  | @@\ -\d | (?:---|\+\+\+)\ (?:[ab]/|/dev/null)
    | index\ [0-9a-f]+\.\.[0-9a-f]+ | commit\ [0-9a-f]{40} | \+-{2,}[-+]*\+$ | [-dl][-rwx]{9}
)"#;

/// Forms that no sentence takes.
const DECLARATION: &str = r#"^(?:
      (?:async\ )?def\ \w+\(.*[:,(]$ | class\ \w+(?:\(.*\))?:$
    | from\ [\w.]+\ import\ (?:[*(]|\w+(?:\ as\ \w+)?(?:,\ ?\w+)*$) | import\ [\w.]+(?:\ as\ \w+)?(?:,\ ?[\w.]+)*;?$
    | import\ .*from\ ["'] | //[/!]?\  | /\*\*?$ | \#include\ ?[<"] | \#!/ | \#!?\[\w.*\]$ | package\ [\w.]+;?$
    | (?:pub\ )?use\ \w+::.*;$ | @[\w.]+\(.*\)$ | "[^"]+"\ ?:\ ?(?:["\[{\d-]|true|false|null) | [\[{]\ ?[\[{"].*[\]}],?$
    | (?:SELECT\ .*\ FROM|INSERT\ INTO|UPDATE\ [^\ ]+\ SET|DELETE\ FROM|(?:CREATE|ALTER|DROP)\ TABLE)\ [\x20-\x7e]*$
    | <[A-Za-z?/][^>]*>(?:.*>)?$
)"#;

const CONTROL_FLOW: &str = r"^(?:
      (?:if|elif|for|while|with|except)\ .*[(\[=<>_.].*:$ | for\ \w+(?:,\ \w+)*\ in\ \w+:$
    | (?:try|else|except|finally):$ | .*\{$ | (?:let|const|var)\ (?:mut\ )?\w+(?::.*)?\ =\ | .*[)\]}];$
)";

const STATEMENT: &str = r#"^(?:
      [\w.\[\]"]+(?:,\ \w+)*\ [-+*/|:]?=\ .*[^.?]$ | (?:export\ )?[\w.]+=[^\ ]+$
    | (?:await\ )?[A-Za-z_][\w.:]*!?\((?:.*[),])?$
    | (?:return|raise|assert|yield|throw)\ .*[(=\[].*[^.?]$ | [\[\](){},;\ ]+$ | .*[=_.(].*;$
)"#;
