use std::fs;

use tempfile::TempDir;

use super::*;

struct Project {
    home: TempDir,
    files: Files,
}

impl Project {
    fn with(paths: &[&str]) -> Self {
        let project = Self { home: TempDir::new().unwrap(), files: Files::default() };
        paths.iter().for_each(|path| project.write(path, ""));
        project
    }

    fn folder(&self) -> PathBuf {
        self.home.path().join("project")
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.folder().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Each candidate, with brackets around what matched and a slash after a folder.
    async fn complete(&self, query: &str) -> Vec<String> {
        let request = Complete { folder: self.folder().to_str().unwrap().into(), query: query.into(), limit: 5 };
        let found = self.files.complete(request, Some(self.home.path().to_owned())).await.unwrap();
        let show = |Candidate { path, is_folder, matched }| {
            let mark =
                |(at, c): (usize, char)| if matched.contains(&(at as u32)) { format!("[{c}]") } else { c.into() };
            path.char_indices().map(mark).collect::<String>().replace("][", "") + if is_folder { "/" } else { "" }
        };
        found.into_iter().map(show).collect()
    }
}

#[tokio::test]
async fn names_come_before_paths_and_short_paths_before_long() {
    let project = Project::with(&["main/a.rs", "a/b/c/d/e/main.rs", "src/main.rs", "src/other.rs"]);
    assert_eq!(project.complete("main").await, ["[main]/", "src/[main].rs", "a/b/c/d/e/[main].rs", "[main]/a.rs"]);
    assert_eq!(project.complete("src/oth").await, ["[src/oth]er.rs"]);
    assert_eq!(project.complete("a").await.len(), 5);
    assert!(project.complete("zzz").await.is_empty());
    assert!(project.complete(&"a".repeat(100_000)).await.is_empty());
}

#[tokio::test]
async fn chinese_spaces_and_punctuation_are_ordinary_text() {
    let project = Project::with(&["文档/设计 说明.md", "My Notes/to do.txt", "routes/$id.tsx", "!first.md"]);
    assert_eq!(project.complete("设说").await, ["文档/[设]计 [说]明.md"]);
    assert_eq!(project.complete("文档\u{3000}说明").await, ["[文档]/设计 [说明].md"]);
    assert_eq!(project.complete("My Notes/").await, ["My Notes/to do.txt"]);
    assert_eq!(project.complete("$id").await, ["routes/[$id].tsx"]);
    assert_eq!(project.complete("!f").await, ["[!f]irst.md"]);
}

#[cfg(unix)]
#[tokio::test]
async fn ignored_and_linked_folders_are_entered_only_by_name() {
    let project = Project::with(&[".git/key", ".config/key", "target/key", "../outside/key"]);
    project.write(".gitignore", "target\r\n");
    project.write("../.gitignore", "key\n");
    std::os::unix::fs::symlink("../outside", project.folder().join("link")).unwrap();
    std::os::unix::fs::symlink(".", project.folder().join("loop")).unwrap();
    assert_eq!(project.complete("key").await, [".config/[key]"]);
    assert_eq!(project.complete("").await, ["link/", "loop/", ".config/", ".gitignore"]);
    assert_eq!(project.complete("target/k").await, ["target/[k]ey"]);
}

#[tokio::test]
async fn other_places_are_listed_as_they_were_typed() {
    let project = Project::with(&["b.rs", "A.rs", "src/lib.rs", "../notes/plan.md"]);
    assert_eq!(project.complete("./").await, ["./src/", "./A.rs", "./b.rs"]);
    assert_eq!(project.complete("../").await, ["../notes/", "../project/"]);
    assert_eq!(project.complete("~/notes/pl").await, ["~/notes/[pl]an.md"]);
    let absolute = project.folder().display().to_string();
    assert_eq!(project.complete(&format!("{absolute}/src/")).await, [format!("{absolute}/src/lib.rs")]);
    assert!(project.complete("~/missing/").await.is_empty());
}

#[tokio::test]
async fn a_new_completion_sees_new_files() {
    let project = Project::with(&["old.rs"]);
    assert_eq!(project.complete("rs").await, ["old.[rs]"]);
    fs::rename(project.folder().join("old.rs"), project.folder().join("new.rs")).unwrap();
    project.complete("").await;
    assert_eq!(project.complete("rs").await, ["new.[rs]"]);
}
