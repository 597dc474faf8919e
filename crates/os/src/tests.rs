//! What every system has to do alike.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::{env, fs};

use tokio::io::{AsyncReadExt, AsyncWriteExt};

use super::*;
use crate::folder::Folder;
use crate::socket::{Listener, Socket};

const IS_CHILD: &str = "SOTTO_TEST_CHILD";
const READY: &str = "the child is ready";

/// Runs the calling test again in a detached process, and returns once that has printed [`READY`].
fn child(input: impl Into<Stdio>) -> Child {
    let mut command = Command::new(process::own_executable().unwrap());
    command.args(["--exact", "--nocapture", std::thread::current().name().unwrap()]).env(IS_CHILD, "1");
    let mut child = process::detach(&mut command).stdin(input).stdout(Stdio::piped()).spawn().unwrap();
    assert!(BufReader::new(child.stdout.as_mut().unwrap()).lines().any(|line| line.unwrap().contains(READY)));
    child
}

fn is_child() -> bool {
    env::var_os(IS_CHILD).is_some()
}

#[tokio::test]
async fn a_socket_carries_both_ways_and_names_its_peer() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("套 接字");
    assert!(Socket::connect(&path).is_err());
    let mut listener = Listener::bind(&path).unwrap();
    for _ in 0..2 {
        let (mut answers, mut questions) = Socket::connect(&path).unwrap().split().unwrap();
        let ((mut reader, mut writer), peer) = listener.accept().await.unwrap();
        assert_eq!(peer, Some(Peer { pid: Some(std::process::id()), is_same_user: true }));
        questions.write_u8(1).await.unwrap();
        writer.write_u8(reader.read_u8().await.unwrap() + 1).await.unwrap();
        assert_eq!(answers.read_u8().await.unwrap(), 2);
        drop((reader, writer));
        assert!(answers.read_u8().await.is_err());
    }
}

#[tokio::test]
async fn a_child_holds_the_lock_that_it_was_given_until_it_is_asked_to_end() {
    if is_child() {
        let mut terminations = signals::terminations().unwrap();
        println!("{READY}");
        return terminations.recv().await.unwrap();
    }
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("lock");
    let mut file = lock::take(&path).unwrap().unwrap();
    file.write_all(b"holder").unwrap();
    let mut child = child(file);
    assert!(lock::is_held(&path) && lock::take(&path).unwrap().is_none());
    assert_eq!(fs::read(&path).unwrap(), b"holder");
    assert_eq!(process::find(child.id()).unwrap().parent, std::process::id());
    assert!(process::all().unwrap().iter().any(|process| process.pid == child.id()));
    assert_eq!(process::is_sandboxed(child.id()), Some(false));

    process::terminate(child.id());
    lock::await_release(&path);
    assert!(child.wait().unwrap().success());
    assert!(!lock::is_held(&path) && process::find(child.id()).is_none());
}

#[test]
fn a_confined_process_can_write_no_file_and_start_no_other() {
    if is_child() {
        let path = io::read_to_string(io::stdin()).unwrap();
        let mut other = Command::new(process::own_executable().unwrap());
        limits::confine_self(8 << 30, 60).unwrap();
        let is_confined =
            fs::write(path, "").is_err() && !other.arg("--list").status().is_ok_and(|status| status.success());
        println!("{READY}");
        std::process::exit((!is_confined).into());
    }
    let dir = tempfile::tempdir().unwrap();
    let (reader, mut writer) = io::pipe().unwrap();
    write!(writer, "{}", dir.path().join("written").display()).unwrap();
    drop(writer);
    assert!(child(reader).wait().unwrap().success());
}

#[test]
fn a_private_folder_is_made_with_its_parents() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("a").join("私 有");
    assert!(!files::is_private_dir(&path));
    files::create_private_dir(&path).and_then(|()| files::create_private_dir(&path)).unwrap();
    assert!(files::is_private_dir(&path));
    assert!(!files::is_private_dir(path.ancestors().last().unwrap()));
}

#[test]
fn a_file_that_was_backdated_still_shows_when_it_changed() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let long_ago = Duration::from_secs(1_000_000_000);
    file.as_file().set_modified(std::time::UNIX_EPOCH + long_ago).unwrap();
    let times = files::times(file.path()).unwrap();
    assert!(times.modified == long_ago && times.changed > long_ago, "{times:?}");
}

#[test]
fn a_folder_gives_its_files_and_tells_when_one_was_replaced() {
    let dir = tempfile::tempdir().unwrap();
    let (path, other) = (dir.path().join("文件"), dir.path().join("sub/other"));
    fs::create_dir(dir.path().join("sub")).and(fs::write(&path, "one")).and(fs::write(&other, "two")).unwrap();
    let folder = Folder::open(&real_path(dir.path()).unwrap()).unwrap();
    let mut entries: Vec<_> = folder.entries().collect();
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    assert_eq!(entries, [("sub".into(), EntryKind::Folder), ("文件".into(), EntryKind::File)]);
    assert!(folder.file("sub").is_none() && folder.folder("文件").is_none());

    let (file, before) = folder.file("文件").unwrap();
    assert_eq!((io::read_to_string(file).unwrap().as_str(), before.size, before.hard_links), ("one", 3, 1));
    assert_eq!(folder.version("文件").as_ref(), Some(&before));
    fs::remove_file(&path).and_then(|()| fs::hard_link(&other, &path)).unwrap();
    assert!(folder.version("文件").is_some_and(|now| now != before && now.hard_links == 2));
}

/// Windows lets only administrators and developers make links.
#[test]
fn a_folder_follows_no_link() {
    #[cfg(unix)]
    use std::os::unix::fs::{symlink as symlink_dir, symlink as symlink_file};
    #[cfg(windows)]
    use std::os::windows::fs::{symlink_dir, symlink_file};

    let dir = tempfile::tempdir().unwrap();
    let at = |name| real_path(dir.path()).unwrap().join(name);
    files::create_private_dir(&at("sub")).and(fs::write(at("file"), "")).unwrap();
    symlink_dir("sub", at("to-sub")).and(symlink_file("file", at("to-file"))).unwrap();
    let folder = Folder::open(&real_path(dir.path()).unwrap()).unwrap();
    assert_eq!(folder.entries().filter(|(_, kind)| *kind == EntryKind::Link).count(), 2);
    assert!(folder.folder("to-sub").is_none() && folder.file("to-file").is_none());
    assert!(Folder::open(&at("to-sub")).is_err() && !files::is_private_dir(&at("to-sub")));
}
