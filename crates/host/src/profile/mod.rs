//! Sotto's own profile in a DSH home.
//!
//! The two packages and the overlay are ours and follow this binary. The profile's manifest and patch become the
//! user's once they exist: the host saves providers, the default model and added plugins there.

mod inherit;

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use serde_json::{Value, json};
use sotto_i18n::Text;

use crate::files::write_if_changed;
use crate::{Home, Report, strings};

const PROFILE: &str = "sotto";
const PACKAGE: &str = "dsh-sotto";
/// The package that makes this profile start faster than a stock one.
const LEAN: &str = "dsh-sotto-lean";
const PATCH: &str = "cordis.patch.yml";

macro_rules! bundled {
    ($path:literal) => {
        include_str!(concat!("../../../../plugin/bundle/", $path))
    };
}

/// The built parts of the DSH plugin.
#[derive(Clone, Copy)]
pub struct Plugin {
    pub index_js: &'static str,
    pub client_js: &'static str,
    pub resolve_fix_cjs: &'static str,
}

impl Plugin {
    /// The whole `dsh-sotto` package, as names and contents.
    pub fn files(&self) -> [(&'static str, &'static str); 5] {
        [
            ("package.json", bundled!("package.json")),
            (PATCH, bundled!("cordis.patch.yml")),
            ("index.js", self.index_js),
            ("client.js", self.client_js),
            ("resolve-fix.cjs", self.resolve_fix_cjs),
        ]
    }
}

/// Creates the profile or brings it up to date, and returns the arguments that make the host boot it.
pub(crate) fn refresh(home: &Home, plugin: &Plugin, warn: Report) -> Result<Vec<OsString>, Text> {
    let profiles = home.root().join("profiles");
    let profile = profiles.join(PROFILE);
    let lean = [
        ("package.json", bundled!("profile/lean/package.json")),
        (PATCH, bundled!("profile/lean/cordis.patch.yml")),
        ("index.js", bundled!("profile/lean/index.js")),
    ];
    for (package, files) in [(PACKAGE, &plugin.files()[..]), (LEAN, &lean)] {
        for (name, content) in files {
            write_if_changed(&profile.join("node_modules").join(package).join(name), content)?;
        }
    }
    let overlay = home.data_dir().join("overlay/overlay.yml");
    write_if_changed(&overlay, bundled!("profile/overlay.yml"))?;
    write_if_changed(&overlay.with_file_name("guard.js"), bundled!("profile/guard.js"))?;

    let manifest = profile.join("package.json");
    if manifest.exists() {
        enlist_bundles(&manifest)?;
    } else {
        if !profile.join(PATCH).exists() {
            write_if_changed(&profile.join(PATCH), &first_patch(&profiles.join("web").join(PATCH), warn))?;
        }
        write_if_changed(&profile.join("pnpm-workspace.yaml"), bundled!("profile/pnpm-workspace.yaml"))?;
        write_if_changed(&manifest, bundled!("profile/manifest.json"))?;
    }
    let mut arguments = ["--profile", PROFILE, "--patch"].map(OsString::from).to_vec();
    arguments.push(overlay.into());
    arguments.extend(["--no-open", "--port", "0"].map(OsString::from));
    Ok(arguments)
}

fn first_patch(web_patch: &Path, warn: Report) -> String {
    let inherited = match fs::read_to_string(web_patch) {
        Ok(text) => inherit::model_rows(&text),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        Err(error) => Err(error.into()),
    };
    let inherited = inherited.unwrap_or_else(|why| {
        warn(strings::providers_not_copied(web_patch.display(), why));
        String::new()
    });
    format!("{}{inherited}", bundled!("profile/first.patch.yml"))
}

/// Puts our bundles back if they were switched off. A manifest that cannot be read is left for the host to explain.
fn enlist_bundles(path: &Path) -> Result<(), Text> {
    let mut manifest: Value =
        fs::read(path).ok().and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default();
    let Some(Value::Array(bundles)) = manifest.pointer_mut("/dsh/profile/bundles") else { return Ok(()) };
    let missing: Vec<_> = [json!(LEAN), json!(PACKAGE)].into_iter().filter(|ours| !bundles.contains(ours)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    bundles.extend(missing);
    write_if_changed(path, &format!("{manifest:#}\n"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::version::file_stamp;

    const PLUGIN: Plugin = Plugin { index_js: "one", client_js: "", resolve_fix_cjs: "fix" };
    const MODEL: &str = "- id: agent-default-model\n  config: {provider: lab, model: m1}\n";

    fn home_with_web_patch(patch: &str) -> (tempfile::TempDir, Home) {
        let dir = tempfile::tempdir().unwrap();
        write_if_changed(&dir.path().join("profiles/web").join(PATCH), patch).unwrap();
        let home = Home::at(dir.path().into());
        (dir, home)
    }

    #[test]
    fn a_refresh_updates_our_files_and_keeps_the_users() {
        let (_dir, home) = home_with_web_patch(MODEL);
        let path = |name: &str| home.root().join("profiles/sotto").join(name);
        let read = |name| fs::read_to_string(path(name)).unwrap();
        refresh(&home, &PLUGIN, &mut drop).unwrap();
        assert!(read(PATCH).ends_with(MODEL) && read(PATCH).contains("session-log-deepseek"));

        fs::write(path(PATCH), "[]").unwrap();
        fs::write(path("package.json"), r#"{"dsh": {"profile": {"bundles": ["theirs"]}}}"#).unwrap();
        let unchanged = file_stamp(&path("node_modules/dsh-sotto/resolve-fix.cjs"));
        refresh(&home, &Plugin { index_js: "two", ..PLUGIN }, &mut drop).unwrap();

        assert_eq!(read(PATCH), "[]");
        let manifest: Value = serde_json::from_str(&read("package.json")).unwrap();
        assert_eq!(manifest["dsh"]["profile"]["bundles"], json!(["theirs", LEAN, PACKAGE]));
        assert_eq!(read("node_modules/dsh-sotto/index.js"), "two");
        assert_eq!(file_stamp(&path("node_modules/dsh-sotto/resolve-fix.cjs")), unchanged);
    }

    #[test]
    fn a_broken_web_profile_is_reported_and_skipped() {
        let (_dir, home) = home_with_web_patch("- id: [");
        let mut said = Vec::new();
        refresh(&home, &PLUGIN, &mut |line| said.push(line.en)).unwrap();
        assert!(matches!(&said[..], [line] if line.contains("profiles/web")), "{said:?}");
        let patch = fs::read_to_string(home.root().join("profiles/sotto").join(PATCH)).unwrap();
        assert_eq!(patch, bundled!("profile/first.patch.yml"));
    }

    #[test]
    fn the_package_states_our_version_and_the_oldest_host() {
        let package: Value = serde_json::from_str(bundled!("package.json")).unwrap();
        assert_eq!(package["version"], env!("CARGO_PKG_VERSION"));
        assert_eq!(package["engines"]["dsh"], format!(">={}", crate::PINNED_VERSION));
    }
}
