use std::fs;
use std::io::{Seek, SeekFrom, Write};

use super::*;

const PAGE: usize = 4_096;

/// A database that ends in many pages of one table, with `last_change` still in its log as a killed engine leaves it.
fn used(last_change: &str) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sotto.db");
    let filling = "CREATE TABLE filler AS WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 40)
        SELECT hex(zeroblob(1500)) AS text FROM n; PRAGMA wal_checkpoint(TRUNCATE);";
    connect(&path).unwrap().execute_batch(&format!("{filling} {last_change}")).unwrap();
    (folder, path)
}

fn overwrite(path: &Path, at: SeekFrom) {
    let mut file = fs::File::options().write(true).open(path).unwrap();
    file.seek(at).and_then(|_| file.write_all(&[0xa5; 64])).unwrap();
}

fn spoil_a_page(path: &Path) {
    overwrite(path, SeekFrom::End(-10 * PAGE as i64));
}

fn bytes(path: &Path) -> [Vec<u8>; 2] {
    [path, &path.with_extension("db-wal")].map(|file| fs::read(file).unwrap())
}

async fn write(store: &Store) -> Result<()> {
    store.run(|database| database.execute_batch("CREATE TABLE IF NOT EXISTS more (n)")).await
}

#[tokio::test]
async fn a_newer_or_damaged_database_is_reported_and_left_alone() {
    let truncate = |path: &Path| {
        let file = fs::File::options().write(true).open(path).unwrap();
        file.set_len(file.metadata().unwrap().len() - 3 * PAGE as u64 / 2).unwrap();
    };
    type Harm = fn(&Path);
    let cases: [(_, Harm, _); 5] = [
        ("PRAGMA user_version = 999", |_| (), "Upgrade Sotto"),
        ("", |path| overwrite(path, SeekFrom::Start(0)), "move it away"),
        ("", truncate, "move it away"),
        ("CREATE TABLE late (n)", truncate, "move it away"),
        ("CREATE TABLE late (n)", spoil_a_page, "move it away"),
    ];
    for (last_change, harm, advice) in cases {
        let (_folder, path) = used(last_change);
        harm(&path);
        let before = bytes(&path);
        let message = write(&Store::open(path.clone())).await.unwrap_err().message.en;
        assert!(message.starts_with(path.to_str().unwrap()) && message.contains(advice), "{message}");
        assert!(bytes(&path) == before, "{message}");
    }
}

#[tokio::test]
async fn damage_that_is_met_later_ends_all_writing() {
    let (_folder, path) = used("");
    let store = Store::open(path.clone());
    write(&store).await.unwrap();
    spoil_a_page(&path);
    let before = bytes(&path);
    let read = store.run(|database| database.execute_batch("PRAGMA shrink_memory; UPDATE filler SET text = text"));
    let failure = read.await.unwrap_err();
    assert!(failure.message.en.contains("sotto.db is damaged"), "{failure}");
    assert_eq!(write(&store).await, Err(failure));
    assert!(bytes(&path) == before);
}

#[tokio::test]
async fn a_database_that_cannot_be_written_is_not_called_damaged_and_is_tried_again() {
    let (folder, path) = used("");
    // Permissions would not stop root.
    let read_only = Store::open(format!("file:{}?mode=ro", path.display()).into());
    assert!(write(&read_only).await.unwrap_err().message.en.contains("Make it writable"));

    let store = Store::open(folder.path().join("later/sotto.db"));
    assert!(write(&store).await.unwrap_err().message.en.contains("try again"));
    fs::create_dir(folder.path().join("later")).unwrap();
    assert_eq!(write(&store).await, Ok(()));
}
