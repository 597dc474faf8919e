//! Bundles the plugin's TypeScript so that the binary can embed it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn main() {
    let plugin = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap()).join("../../plugin");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let installed = out.join("installed-lock.json");
    println!("cargo::rerun-if-changed={}", plugin.join("src").display());
    for file in ["package.json", "package-lock.json", "build.mjs"] {
        println!("cargo::rerun-if-changed={}", plugin.join(file).display());
        fs::copy(plugin.join(file), out.join(file)).expect("the plugin's sources are in the checkout");
    }

    let lock = fs::read(out.join("package-lock.json")).unwrap();
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
        run(Command::new(npm).args(["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"]), &out);
        fs::write(installed, lock).unwrap();
    }
    run(Command::new("node").arg("build.mjs").arg(plugin.join("src")).arg(&out), &out);

    // Windows gives the main thread 1 MiB, which the interpreter of a review may use up by itself.
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|toolchain| toolchain == "msvc");
        println!("cargo::rustc-link-arg-bins={}{}", if is_msvc { "/STACK:" } else { "-Wl,--stack," }, 8 << 20);
    }
}

fn run(command: &mut Command, folder: &Path) {
    let program = command.get_program().display().to_string();
    match command.current_dir(folder).status() {
        Ok(status) if status.success() => return,
        Ok(status) => {
            eprintln!("`{program}` failed ({status}). Building Sotto needs Node 20 or later and the npm registry.")
        }
        Err(error) => {
            eprintln!("`{program}` could not be run ({error}). Building Sotto needs Node 20 or later, with npm.")
        }
    }
    std::process::exit(1);
}
