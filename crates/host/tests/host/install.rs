use std::fs;

use sotto_host::{install, installed, locate};

use crate::user::{as_new_user, lines, path, program};

/// A `uv` that leaves a script where the runtime would be, under every platform's name.
const WORKING_UV: &str = r#"
[ "$1" = --version ] && exit
echo "$* $(cat requirements.txt)" >> ~/downloads
mkdir -p site/deepseek_harness_runtime/runtime && cd site/deepseek_harness_runtime/runtime
for platform in linux-x64 linux-arm64 macos-x64 macos-arm64; do
    echo '#!/bin/sh' > deepseek-harness-sdk-runtime-$platform
done
chmod +x *"#;

fn failing_pip(words: &str) {
    program("pip", &format!("[ \"$1\" = --version ] && exit; echo '{words}' >&2; exit 1"));
}

#[test]
fn racing_installers_download_once_and_clear_leftovers() {
    as_new_user("install::racing_installers_download_once_and_clear_leftovers", || {
        failing_pip("ERROR: No matching distribution found");
        program("uv", WORKING_UV);
        let leftover = path(".cache/sotto/runtime/partial-killed");
        fs::create_dir_all(&leftover).unwrap();
        assert_eq!(installed(&locate().unwrap()), None);

        let installers: Vec<_> = (0..4).map(|_| std::thread::spawn(|| install(None, &mut drop).unwrap())).collect();
        for installer in installers {
            assert_eq!(Some(installer.join().unwrap()), installed(&locate().unwrap()));
        }
        let [download] = &lines("downloads")[..] else { panic!("{:?}", lines("downloads")) };
        assert!(download.contains("--require-hashes") && download.contains("--hash=sha256:"));
        assert!(!leftover.exists());
    });
}

#[test]
fn each_failure_gets_its_own_advice_and_installs_nothing() {
    as_new_user("install::each_failure_gets_its_own_advice_and_installs_nothing", || {
        let advice = || install(None, &mut drop).unwrap_err().en;
        assert!(advice().contains("found neither"));
        for (words, expected) in [
            ("Failed to establish a new connection", "Check your network"),
            ("THESE PACKAGES DO NOT MATCH THE HASHES", "wrong SHA-256"),
            ("[Errno 28] No space left on device", "is full"),
            ("something new", "something new"),
        ] {
            failing_pip(words);
            assert!(advice().contains(expected), "{words}");
        }
        program("uv", &format!("{WORKING_UV}\nchmod -x *"));
        assert!(advice().contains("does not run here"));
        assert!(install(Some(&path("bin")), &mut drop).unwrap_err().en.contains("is not a file"));
        assert_eq!(fs::read_dir(path(".cache/sotto/runtime")).unwrap().count(), 1, "only the lock stays");
    });
}
