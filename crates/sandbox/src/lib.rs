//! A frozen, secret-masked copy of a workspace, and programs that query it.

pub fn worker() -> std::process::ExitCode {
    std::process::ExitCode::FAILURE
}
