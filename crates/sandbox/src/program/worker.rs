//! The child: one QuickJS context, with nothing in it but the language, `console` and `tools`.

use std::cell::RefCell;
use std::io::{self, Write};
use std::process::{self, ExitCode};
use std::rc::Rc;

use rquickjs::{CatchResultExt, Context, Ctx, Function, Promise, Runtime};
use sotto_os::limits;

use super::{ErrorKind, MAX_OUTPUT_BYTES, ProgramError, Report};

const HEAP_BYTES: usize = 128 << 20;
const STACK_BYTES: usize = 1 << 20;
const PROCESS_BYTES: usize = 1 << 30;
const CPU_SECONDS: u32 = 10;
const MAX_ENTRY_BYTES: usize = 64 << 10;
const MAX_EXCEPTION_BYTES: usize = 4 << 10;

/// Runs one program for the parent on the standard streams.
pub fn worker() -> ExitCode {
    let unavailable = |error: &dyn std::error::Error| -> ! { end(Err(ErrorKind::Unavailable.because(error))) };
    let runtime = Runtime::new().unwrap_or_else(|error| unavailable(&error));
    runtime.set_memory_limit(HEAP_BYTES);
    runtime.set_max_stack_size(STACK_BYTES);
    let context = Context::full(&runtime).unwrap_or_else(|error| unavailable(&error));
    // The context has no way to a file, socket or process. These limits hold even if the interpreter has a flaw.
    limits::confine_self(PROCESS_BYTES, CPU_SECONDS).unwrap_or_else(|error| unavailable(&error));
    let Ok(code) = serde_json::from_str::<String>(&ask(&Report::Confined)) else { return ExitCode::FAILURE };
    context.with(|ctx| {
        let output = Rc::default();
        match evaluate(&ctx, code, Rc::clone(&output)).catch(&ctx) {
            Ok(returned) => {
                append(&output, &returned);
                end(Ok(output.take()))
            }
            Err(thrown) => {
                let mut thrown = thrown.to_string();
                thrown.truncate(thrown.floor_char_boundary(MAX_EXCEPTION_BYTES));
                let printed = output.take();
                let heading = if printed.is_empty() { "" } else { "\nPrinted before that:\n" };
                end(Err(ErrorKind::Exception.because(format!("{}{heading}{printed}", thrown.trim_end()))))
            }
        }
    })
}

fn evaluate(ctx: &Ctx<'_>, code: String, output: Rc<RefCell<String>>) -> rquickjs::Result<String> {
    let query = |name: String, arguments: String| ask(&Report::Query { name, arguments });
    let print = move |entry: String| {
        if entry.len() > MAX_ENTRY_BYTES {
            end(Err(ErrorKind::OutputLimit.because(format!("One log entry may have {} KiB.", MAX_ENTRY_BYTES >> 10))));
        }
        append(&output, &(entry + "\n"));
    };
    let refuse_value: fn() = || end(Err(ErrorKind::InvalidOutput.because("The returned value is not JSON.")));
    let prelude: Function = ctx.eval(include_str!("prelude.js"))?;
    let running: Promise = prelude.call((
        code,
        Function::new(ctx.clone(), query)?,
        Function::new(ctx.clone(), print)?,
        Function::new(ctx.clone(), refuse_value)?,
    ))?;
    let returned = running.finish()?;
    // A program may call an async function of its own without awaiting it.
    let _ = ctx.drain_jobs();
    Ok(returned)
}

fn append(output: &RefCell<String>, text: &str) {
    let mut output = output.borrow_mut();
    if output.len() + text.len() > MAX_OUTPUT_BYTES {
        end(
            Err(ErrorKind::OutputLimit.because(format!("A program's output may have {} KiB.", MAX_OUTPUT_BYTES >> 10))),
        );
    }
    output.push_str(text);
}

fn ask(report: &Report) -> String {
    send(report);
    io::stdin().lines().next().and_then(Result::ok).unwrap_or_else(|| process::exit(1))
}

/// Exits rather than throws, so that a program cannot catch its limit and go on.
fn end(outcome: Result<String, ProgramError>) -> ! {
    send(&Report::Ended(outcome));
    process::exit(0)
}

fn send(report: &Report) {
    if writeln!(io::stdout(), "{}", serde_json::json!(report)).is_err() {
        process::exit(1);
    }
}
