//! Capturing a large project, and searching the copy.

use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;

use serde_json::json;
use sotto_sandbox::{Ledger, Scope, Snapshot};

use crate::bench::figure::Figure;
use crate::bench::figure::Unit::Seconds;
use crate::bench::rig::{Rig, medians, timed};

const FILES: usize = 20_000;
/// The paced model takes this long to name eight suspects in 25 tokens each.
const SUSPICION_SECONDS: f64 = 4.5;
/// Each is rare, so the whole project has to be searched.
const SEARCHES: [(&str, &str, bool); 2] =
    [("  grep for a word", "handle_19999_3", false), ("  grep for a regex", r"\w+_19999_\d+\s*\(", true)];

pub fn measure(rig: &Rig) -> Vec<Figure> {
    let scope = Scope { project: rig.world.root().join("large"), ..Scope::default() };
    for n in 0..FILES {
        rig.world
            .write(scope.project.join(format!("app-{}/src/part-{}/item_{n}.ts", n / 1000, n / 20 % 50)), source(n));
    }
    let capture = || Snapshot::capture(&scope, &AtomicBool::new(false)).expect("the project can be captured");
    let [captured] = medians(|| [timed(capture)]);
    let snapshot = capture();
    assert_eq!(snapshot.summary().files, FILES);

    let search = |(label, pattern, regex): (&str, &str, bool)| {
        let arguments = json!({ "pattern": pattern, "regex": regex });
        let grep =
            || assert!(snapshot.query("grep", &arguments, &Ledger::default().holder())["matches"][0].is_object());
        let mut rg = Command::new("rg");
        rg.args(["--no-config", "-n", pattern]).arg(&scope.project).stdout(Stdio::null());
        let has_rg = rg.status().is_ok_and(|status| status.success());
        let [ours, theirs] = medians(|| [timed(grep), timed(|| rg.status())]);
        let figure = Figure::new(label, ours, Seconds);
        if has_rg { figure.against("rg", theirs).at_most("", theirs) } else { figure }
    };
    let label = "Snapshot of 20,000 files (80 MiB)";
    let captured = Figure::new(label, captured, Seconds).at_most("suspicion", SUSPICION_SECONDS);
    [captured].into_iter().chain(SEARCHES.map(search)).collect()
}

/// About 4 KiB, with names that the secret heuristic has to stop and look at.
fn source(n: usize) -> String {
    let function = |part| {
        format!(
            "/** Answers one request for item {n}, or says why it cannot. 处理一个请求。 */\n\
             export async function handle_{n}_{part}(request: Request, store: Store): Promise<Response> {{\n  \
             const token = request.headers.get('authorization')\n  \
             const found = await store.find({{ name: 'item-{n}', part: {part}, limit: 20 }})\n  \
             if (!found) return new Response('Nothing was found', {{ status: 404 }})\n  \
             return Response.json({{ rows: found.rows.map((row) => row.value), token }})\n}}\n\n"
        )
    };
    (0..9).map(function).collect()
}
