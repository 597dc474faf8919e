//! A review's programs, in the real child process.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::{Value, json};
use sotto_sandbox::{ErrorKind, Ledger, Program, ProgramError, ReviewTime, Scope, Snapshot};
use tokio::time::Instant;

const SOTTO: &str = env!("CARGO_BIN_EXE_sotto");
const AMPLE: Duration = Duration::from_secs(60);

async fn run_in(worker: &str, code: &str, time: Duration) -> Result<String, ProgramError> {
    let project = tempfile::tempdir().unwrap();
    std::fs::write(project.path().join("a.txt"), "one\n二\n").unwrap();
    let scope = Scope { project: project.path().into(), ..Scope::default() };
    let program = Program {
        worker: Path::new(worker),
        code,
        snapshot: Arc::new(Snapshot::capture(&scope, &AtomicBool::new(false)).unwrap()),
        holder: Ledger::default().holder(),
        deadline: Instant::now() + time,
    };
    let mut tool_calls = 0;
    let count = || {
        tool_calls += 1;
        ReviewTime { tool_calls, ..ReviewTime::default() }
    };
    program.run(count).await
}

async fn run(code: &str) -> Result<String, ProgramError> {
    run_in(SOTTO, code, AMPLE).await
}

#[tokio::test]
async fn a_program_queries_the_snapshot_and_nothing_else() {
    let code = "const asked = [tools.read({ file_path: 'a.txt' }), tools.read({ file_path: '../a.txt' })]
        const [page, refusal] = (await Promise.all(asked)).map((text) => JSON.parse(text))
        return [page.content, page.evidence_refs, refusal.error, refusal.review_time.tool_calls] // done";
    let returned: Value = serde_json::from_str(&run(code).await.unwrap()).unwrap();
    assert_eq!(returned, json!(["one\n二\n", ["e1"], "NOT_AVAILABLE", 2]));

    let unawaited =
        "async function main() { await tools.glob({ pattern: '*' }); console.log('a', { b: 1 }, '😀'[0]) } main()";
    assert_eq!(run(unawaited).await.unwrap(), "a {\"b\":1} \u{fffd}\n");
    let globals = "return ['process', 'require', 'fetch', 'std', 'os'].filter((name) => name in globalThis)";
    assert_eq!(run(globals).await.unwrap(), "[]");
    let thrown = run("console.log('so far'); null.a").await.unwrap_err().to_string();
    assert!(thrown.starts_with("exception: ") && thrown.contains("null") && thrown.ends_with("so far\n"), "{thrown}");
}

#[tokio::test]
async fn a_program_that_misbehaves_dies_alone() {
    for (code, kind) in [
        ("not javascript", ErrorKind::Exception),
        ("await import('os')", ErrorKind::Exception),
        ("await new Promise(() => {})", ErrorKind::Exception),
        ("const f = () => f() + 1; f()", ErrorKind::Exception),
        ("const all = []; for (;;) all.push(new ArrayBuffer(1 << 24))", ErrorKind::Exception),
        ("try { console.log('a'.repeat(70_000)) } catch {}", ErrorKind::OutputLimit),
        ("for (;;) try { console.log('a'.repeat(1000)) } catch {}", ErrorKind::OutputLimit),
        ("return 'a'.repeat(600_000)", ErrorKind::OutputLimit),
        ("for (;;) await tools.read({})", ErrorKind::OutputLimit),
        ("const a = {}; a.a = a; return a", ErrorKind::InvalidOutput),
        ("try { await tools.bash({ command: 'true' }) } catch {}", ErrorKind::Abort),
    ] {
        assert_eq!(run(code).await.map_err(|error| error.kind), Err(kind), "{code}");
    }
    let looping = run_in(SOTTO, "for (;;);", Duration::from_millis(300)).await;
    assert_eq!(looping.unwrap_err().kind, ErrorKind::Timeout);
    for broken in ["/no/such/program", "true"] {
        assert_eq!(run_in(broken, "return 1", AMPLE).await.unwrap_err().kind, ErrorKind::Unavailable);
    }
}
