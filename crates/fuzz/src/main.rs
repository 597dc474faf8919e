//! libFuzzer, driving the target that `SOTTO_FUZZ` names.

#![no_main]

use std::sync::LazyLock;
use std::{env, fs, io};

use sotto_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let wanted = env::var("SOTTO_FUZZ").unwrap_or_default();
    &TARGETS.iter().find(|(name, _)| *name == wanted).expect("SOTTO_FUZZ names a target").1
});

libfuzzer_sys::fuzz_target!(init: write_start().expect("the folder is writable"), |input: &[u8]| (TARGET.check)(input));

/// libFuzzer takes its seeds and its dictionary from files.
fn write_start() -> io::Result<()> {
    fs::create_dir_all("corpus")?;
    for (index, seed) in TARGET.seeds.iter().enumerate() {
        fs::write(format!("corpus/seed-{index}"), seed)?;
    }
    let escaped = |word: &str| word.bytes().map(|byte| format!("\\x{byte:02x}")).collect::<String>();
    fs::write("words", TARGET.words.split('¦').map(|word| format!("\"{}\"\n", escaped(word))).collect::<String>())
}
