//! The wheels in which the host's makers publish the pinned runtime.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use sotto_i18n::Text;
use zip::ZipArchive;

use crate::files::At;
use crate::strings;

const PACKAGE: &str = "deepseek-harness-runtime-bin";
/// The pinned version, as Python spells it.
const VERSION: &str = "0.2.1rc2";
/// The folder in the wheel that holds the executable and its helpers.
pub const RUNTIME: &str = "deepseek_harness_runtime/runtime";

pub struct Wheel {
    pub platform: &'static str,
    pub tag: &'static str,
    pub download_mb: u64,
    sha256: &'static str,
}

impl Wheel {
    pub fn for_this_machine() -> Result<&'static Self, Text> {
        Ok(match (OS, ARCH) {
            ("linux", "x86_64") => &Self {
                platform: "linux-x64",
                tag: "manylinux_2_28_x86_64",
                download_mb: 95,
                sha256: "0a0a4eb85a22cd9339972e6a5ced77a27ec791353a5b220e3e10b8cdbbdeca39",
            },
            ("linux", "aarch64") => &Self {
                platform: "linux-arm64",
                tag: "manylinux_2_28_aarch64",
                download_mb: 97,
                sha256: "71ed869e3e9a0e3ea398521730889d2d7e154767834165f1553755818e3f2a78",
            },
            ("macos", "aarch64") => &Self {
                platform: "macos-arm64",
                tag: "macosx_14_0_arm64",
                download_mb: 90,
                sha256: "96a173abd14141d5328a78791b69729cbfe22fa3e9daf1dc2600d0daa4d6bb28",
            },
            ("macos", "x86_64") => &Self {
                platform: "macos-x64",
                tag: "macosx_14_0_x86_64",
                download_mb: 94,
                sha256: "80614eee24916ce97d692baf8aed3ba146ed00fc2155d266cb0ede98d9354139",
            },
            ("windows", "x86_64") => &Self {
                platform: "win-x64",
                tag: "win_amd64",
                download_mb: 84,
                sha256: "d38c18f5117859feedaaa791a0eea37b8644bc187118e7e6f3afa231a5381cb7",
            },
            _ => return Err(strings::unsupported_platform(format!("{OS} {ARCH}"))),
        })
    }

    pub fn executable(&self) -> String {
        format!("deepseek-harness-sdk-runtime-{}{EXE_SUFFIX}", self.platform)
    }

    pub fn file_name(&self) -> String {
        format!("{}-{VERSION}-py3-none-{}.whl", PACKAGE.replace('-', "_"), self.tag)
    }

    pub fn requirement(&self) -> String {
        format!("{PACKAGE}=={VERSION} --hash=sha256:{}\n", self.sha256)
    }

    /// Checks that `path` is this wheel, unpacks it below `staging` and returns the runtime's folder.
    pub fn unpack(&self, path: &Path, staging: &Path, progress: &mut dyn FnMut(Text)) -> Result<PathBuf, Text> {
        if !path.is_file() {
            return Err(strings::wheel_missing(path.display(), self.file_name()));
        }
        progress(strings::unpacking());
        let mut file = BufReader::with_capacity(1 << 16, File::open(path).at(path)?);
        if sha256(&mut file).at(path)? != self.sha256 {
            return Err(strings::wheel_hash_wrong(path.display(), self.file_name(), self.sha256));
        }
        let unpacked = staging.join("wheel");
        let extracted = ZipArchive::new(file).and_then(|mut archive| archive.extract(&unpacked));
        extracted.map_err(io::Error::from).at(staging.parent().unwrap_or(staging))?;
        Ok(unpacked.join(RUNTIME))
    }
}

fn sha256(file: &mut impl BufRead) -> io::Result<String> {
    let mut hasher = Sha256::new();
    while let chunk @ [_, ..] = file.fill_buf()? {
        hasher.update(chunk);
        let length = chunk.len();
        file.consume(length);
    }
    Ok(hex::encode(hasher.finalize()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wheel_is_the_pinned_version() {
        assert_eq!(VERSION, crate::PINNED_VERSION.replace("-rc.", "rc"));
    }

    #[test]
    fn only_the_wheel_with_the_pinned_hash_is_unpacked() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("运行时 1.whl");
        let mut archive = zip::ZipWriter::new(File::create(&path).unwrap());
        let options = zip::write::SimpleFileOptions::default().unix_permissions(0o755);
        archive.start_file(format!("{RUNTIME}/host{EXE_SUFFIX}"), options).unwrap();
        archive.finish().unwrap();

        let pinned = Wheel::for_this_machine().unwrap();
        let refusal = strings::wheel_hash_wrong(path.display(), pinned.file_name(), pinned.sha256);
        assert_eq!(pinned.unpack(&path, dir.path(), &mut drop), Err(refusal));
        assert!(!dir.path().join("wheel").exists());

        let sha256 = hex::encode(Sha256::digest(std::fs::read(&path).unwrap())).leak();
        let runtime = Wheel { sha256, ..*pinned }.unpack(&path, dir.path(), &mut drop).unwrap();
        assert!(which::which(runtime.join("host")).is_ok());
    }
}
