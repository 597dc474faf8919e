//! The word diff that the terminal draws, as data.

use std::time::Instant;

use sotto_protocol::Result;
use sotto_protocol::web::{CompareWords, WordChange};

use crate::caller::Caller;
use crate::compute;

pub async fn compare(_: Caller, CompareWords { old, new }: CompareWords) -> Result<Vec<WordChange>> {
    compute(move || changes(&old, &new)).await
}

fn changes(old: &str, new: &str) -> Vec<WordChange> {
    let mut changes = Vec::new();
    for run in sotto_words::runs(old, new, Instant::now() + sotto_words::TIME_LIMIT) {
        let (old, new) = (old[run.old].to_owned(), new[run.new].to_owned());
        if run.changed {
            changes.extend((!old.is_empty()).then_some(WordChange::Removed(old)));
            changes.extend((!new.is_empty()).then_some(WordChange::Added(new)));
        } else {
            changes.push(WordChange::Kept(new));
        }
    }
    changes
}

#[cfg(test)]
mod tests {
    use super::WordChange::{Added, Kept, Removed};
    use super::*;

    #[test]
    fn english_changes_by_word_and_chinese_by_character() {
        let expected =
            [Kept("fix ".into()), Removed("teh".into()), Added("the".into()), Kept(" 缓存".into()), Added("层".into())];
        assert_eq!(changes("fix teh 缓存", "fix the 缓存层"), expected);
    }
}
