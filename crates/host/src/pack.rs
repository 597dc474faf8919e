//! The `dsh-sotto` tarball, which adds Sotto to a DSH profile of the user's own.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};
use sotto_i18n::Text;

use crate::Plugin;
use crate::files::At;

/// Where the plugin looks for it.
const ENGINE: &str = "bin/sotto";
/// The date that npm gives every file, so that the same content packs to the same bytes.
const MODIFIED: u64 = 499_162_500;

/// Writes the package, with `engine` in it, into `folder`. A failure leaves an earlier one as it was.
pub fn pack(plugin: &Plugin, engine: &Path, folder: &Path) -> Result<PathBuf, Text> {
    let path = std::path::absolute(folder.join(concat!("dsh-sotto-", env!("CARGO_PKG_VERSION"), ".tgz"))).at(folder)?;
    let engine = File::open(engine).at(engine)?;
    fs::create_dir_all(folder).at(folder)?;
    // With the permissions of an ordinary file, not those of a temporary one.
    let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path)).at(folder)?;
    write_tarball(plugin, &engine, file.as_file()).at(&path)?;
    file.persist(&path).map_err(io::Error::from).at(&path)?;
    Ok(path)
}

fn write_tarball(plugin: &Plugin, engine: &File, to: &File) -> io::Result<()> {
    let mut tarball = tar::Builder::new(GzEncoder::new(BufWriter::new(to), Compression::fast()));
    let mut append = |name: &str, mode, size, content: &mut dyn Read| {
        let mut header = tar::Header::new_ustar();
        header.set_mode(mode);
        header.set_size(size);
        header.set_mtime(MODIFIED);
        tarball.append_data(&mut header, Path::new("package").join(name), content)
    };
    for (name, content) in plugin.files().into_iter().chain([("LICENSE", include_str!("../../../LICENSE"))]) {
        let content = if name == "package.json" { for_this_platform(content)? } else { content.to_owned() };
        append(name, 0o644, content.len() as u64, &mut content.as_bytes())?;
    }
    append(&format!("{ENGINE}{EXE_SUFFIX}"), 0o755, engine.metadata()?.len(), &mut &*engine)?;
    tarball.into_inner()?.finish()?.flush()
}

/// Makes a package manager refuse the package where its engine cannot run.
fn for_this_platform(manifest: &str) -> io::Result<String> {
    let mut manifest: Value = serde_json::from_str(manifest)?;
    manifest["os"] = json!([match OS {
        "macos" => "darwin",
        "windows" => "win32",
        other => other,
    }]);
    manifest["cpu"] = json!([match ARCH {
        "x86_64" => "x64",
        "aarch64" => "arm64",
        other => other,
    }]);
    Ok(format!("{manifest:#}\n"))
}
