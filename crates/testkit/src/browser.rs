//! DSH's page in real Chromium, driven through Playwright.

use std::env;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use parking_lot::Mutex;
use serde_json::{Value, json};

const DRIVER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../plugin/test/browser.mjs");
const COMPOSER: &str = "page.locator('[data-lexical-editor]:visible').first()";

#[derive(Clone, Copy, Default)]
pub struct Look {
    pub chinese: bool,
    pub dark: bool,
}

/// Every step waits for what it needs, and fails if the page has thrown an error since the last.
pub struct Browser(Mutex<(Child, BufReader<ChildStdout>)>);

impl Browser {
    /// Opens the address that `sotto web` printed.
    pub fn open(url: &str, look: Look) -> Self {
        let browser = Self::blank(look);
        browser.run("await page.goto(argument)", url);
        browser
    }

    pub fn blank(Look { chinese, dark }: Look) -> Self {
        let mut driver = Command::new("node")
            .arg(DRIVER)
            .arg(chromium())
            .args([if chinese { "zh-CN" } else { "en-US" }, if dark { "dark" } else { "light" }])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("this test needs Node on PATH");
        let answers = BufReader::new(driver.stdout.take().unwrap());
        Self(Mutex::new((driver, answers)))
    }

    /// Runs the body of an async function that is given Playwright's `page`, `argument` and the list of `errors`.
    #[track_caller]
    pub fn run(&self, script: &str, argument: impl Into<Value>) -> Value {
        let (driver, answers) = &mut *self.0.lock();
        let (argument, mut line) = (argument.into(), String::new());
        writeln!(driver.stdin.as_ref().unwrap(), "{}", json!({ "script": script, "argument": argument })).unwrap();
        answers.read_line(&mut line).unwrap();
        let mut outcome: Value = serde_json::from_str(&line).expect("the browser is still running");
        let errors: Vec<_> = outcome["errors"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
        assert!(errors.is_empty(), "in the page, at `{script}` with {argument}:\n{}", errors.join("\n"));
        outcome["value"].take()
    }

    /// Clicks the last thing in sight whose whole text or label is `name`.
    #[track_caller]
    pub fn click(&self, name: &str) {
        let exactly = "(argument, { exact: true })";
        self.run(
            &format!(
                "await page.getByText{exactly}.or(page.getByLabel{exactly}).filter({{ visible: true }}).last().click()"
            ),
            name,
        );
    }

    /// Replaces the text of the field whose label or placeholder is `name`.
    #[track_caller]
    pub fn fill(&self, name: &str, text: &str) {
        self.run("await page.getByRole('textbox', { name: argument[0], exact: true }).or(page.getByRole('combobox', { name: argument[0], exact: true })).fill(argument[1])", json!([name, text]));
    }

    #[track_caller]
    pub fn wait_for(&self, text: &str) {
        self.run("await page.waitForFunction((text) => document.body.innerText.includes(text), argument)", text);
    }

    #[track_caller]
    pub fn wait_gone(&self, text: &str) {
        self.run("await page.waitForFunction((text) => !document.body.innerText.includes(text), argument)", text);
    }

    /// Everything that the page shows.
    pub fn text(&self) -> String {
        self.run("return page.locator('body').innerText()", ()).as_str().unwrap().to_owned()
    }

    /// A key as Playwright names it, such as `Enter` or `Control+z`.
    #[track_caller]
    pub fn press(&self, key: &str) {
        self.run("await page.keyboard.press(argument)", key);
    }

    /// Adds to the end of the composer's draft.
    #[track_caller]
    pub fn type_text(&self, text: &str) {
        let script = "await page.keyboard.press('Control+End'); await page.keyboard.insertText(argument)";
        self.run(&format!("await {COMPOSER}.click(); {script}"), text);
    }

    #[track_caller]
    pub fn submit(&self, text: &str) {
        self.type_text(text);
        self.press("Enter");
    }

    #[track_caller]
    pub fn wait_draft(&self, text: &str) {
        let is_shown = "([composer, text]) => composer.innerText.trim() === text";
        self.run(
            &format!("await page.waitForFunction({is_shown}, [await {COMPOSER}.elementHandle(), argument])"),
            text,
        );
    }

    pub fn screenshot(&self, path: impl AsRef<Path>) {
        self.run("await page.screenshot({ path: argument, animations: 'disabled' })", path.as_ref().to_string_lossy());
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let (driver, _) = self.0.get_mut();
        // The end of its input tells it to close Chromium.
        drop(driver.stdin.take());
        let _ = driver.wait();
    }
}

fn chromium() -> PathBuf {
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let path = env::var_os("PATH").unwrap_or_default();
    let found =
        env::split_paths(&path).flat_map(|folder| names.map(|name| folder.join(name))).find(|file| file.is_file());
    found.expect("this test needs Chromium on PATH")
}
