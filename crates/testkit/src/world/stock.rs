//! Opens a home's sessions in a host that has nothing of Sotto in it.

use std::fs;

use serde_json::{Value, json};

use crate::{Running, World, eventually};

const OPEN_EVERY_SESSION: &str = "
import { appendFileSync, renameSync, writeFileSync } from 'node:fs'
export const inject = ['sessionController']
export function apply(ctx) {
  ctx.get('loader').await().then(async () => {
    const opened = {}
    for (const { sessionId } of (await ctx.sessionController.list({}, new AbortController().signal)).items) {
      opened[sessionId] = (await ctx.sessionController.resolveAgent(sessionId)).error?.message ?? 'opened'
      appendFileSync('opened.progress', '.')
    }
    writeFileSync('opened.part', JSON.stringify(opened))
    renameSync('opened.part', 'opened.json')
  })
}";

impl World {
    /// The host, which goes on holding the sessions, and for each session's id `opened` or why it was not.
    pub fn open_in_stock_dsh(&self) -> (Running, Value) {
        let row = json!({ "id": "open", "name": self.workspace().join("open.mjs") });
        self.write("open.mjs", OPEN_EVERY_SESSION);
        self.write("open.yml", json!([{ "insert": [row] }]).to_string());
        let arguments = ["--profile", "web", "--patch", "open.yml", "--no-open", "--port", "0"];
        let stock = Running::start(self.program(self.host(), &arguments), "");
        let report = self.workspace().join("opened.json");
        let progress = || fs::metadata(report.with_extension("progress")).map_or(0, |file| file.len());
        // The time limit is for each session, since there may be thousands.
        while !report.exists() {
            let before = progress();
            eventually("stock DSH to open a session", || report.exists() || progress() > before);
        }
        (stock, serde_json::from_slice(&fs::read(report).expect("it is there")).expect("it is JSON"))
    }
}
