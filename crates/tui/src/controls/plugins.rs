//! `/plugins`: what the host has loaded, and installing or removing a plugin.

use std::path::{Path, PathBuf};

use sotto_i18n::Text;
use sotto_protocol::controls::{ChangePlugin, ListPlugins, PluginChanged, PluginEntry, PluginOrigin};

use super::installing::Installing;
use super::{column, confirm, notes, strings};
use crate::app::App;
use crate::panels::{Field, Item, Menu};
use crate::style::{Tone, padded};

pub fn open(app: &mut App) {
    app.request(ListPlugins {}, |app, plugins| {
        let cells = column(app, plugins.iter().map(|plugin| &plugin.name));
        let item = |plugin: PluginEntry| {
            let (label, note) = (padded(&plugin.name, cells), describe(&plugin));
            Item::new(label, |app| choose(app, plugin)).note(note)
        };
        let items =
            [Item::new(strings::install_a_plugin(), ask_source)].into_iter().chain(plugins.into_iter().map(item));
        Menu::new(strings::plugins(), items.collect()).searchable().open(app);
    });
}

fn describe(plugin: &PluginEntry) -> String {
    let origin = match plugin.origin {
        PluginOrigin::User => strings::plugin_yours(),
        PluginOrigin::Sotto => Text::verbatim("Sotto"),
        PluginOrigin::Host => Text::verbatim("DSH"),
    };
    notes([
        Some(origin),
        plugin.version.as_ref().map(Text::verbatim),
        (!plugin.enabled).then(strings::off),
        plugin.problem.as_ref().and_then(|problem| problem.lines().next()).map(strings::unusable),
    ])
}

fn choose(app: &mut App, PluginEntry { name, origin, .. }: PluginEntry) {
    match origin {
        PluginOrigin::User => confirm(app, &strings::confirm_remove(&name), strings::remove(), |app| {
            change(app, strings::removing(&name), ChangePlugin::Remove(name), |name| strings::removed(name));
        }),
        PluginOrigin::Sotto => app.refuse(strings::not_removable(name, "Sotto")),
        PluginOrigin::Host => app.refuse(strings::not_removable(name, "DSH")),
    }
}

fn ask_source(app: &mut App) {
    let field = Field::new(strings::plugin_source(), strings::plugin_source_help(), |app, typed| {
        let source = resolve(&typed, Path::new(&app.folder), std::env::home_dir());
        confirm(app, &strings::confirm_install(&source), strings::install(), |app| {
            change(app, strings::installing(&source), ChangePlugin::Install(source), |name| strings::installed(name));
        });
    });
    field.on_cancel(open).open(app);
}

/// The host works in a folder of its own, so it takes only absolute paths.
fn resolve(typed: &str, folder: &Path, home: Option<PathBuf>) -> String {
    let typed = typed.trim().trim_matches(['"', '\'', '“', '”']);
    let path = match typed.strip_prefix("~/").zip(home) {
        Some((rest, home)) => home.join(rest),
        None if typed.starts_with('.') => folder.join(typed),
        None => return typed.to_owned(),
    };
    path.components().collect::<PathBuf>().display().to_string()
}

fn change(app: &mut App, doing: Text, change: ChangePlugin, done: fn(&str) -> Text) {
    app.note(Tone::Info, &doing);
    let (mailbox, installs) = (app.mailbox.clone(), matches!(change, ChangePlugin::Install(_)));
    let progress = move |line: String| {
        mailbox.post(move |app| match app.panel_as::<Installing>() {
            Some(panel) => panel.progress = line,
            None if installs => {}
            None => app.inform(Text::verbatim(line)),
        });
    };
    let request = app.stream(change, progress, move |app, outcome| {
        app.flash = None;
        if installs && app.panel_as::<Installing>().is_some() {
            app.panel = None;
        }
        match outcome {
            Ok(PluginChanged { name, needs_restart, warnings }) => {
                app.note(Tone::Info, &done(&name));
                for warning in warnings.into_iter().map(Text::verbatim).chain(needs_restart.then(strings::restart_host))
                {
                    app.note(Tone::Warning, &warning);
                }
            }
            Err(failure) => app.note(Tone::Error, &failure.message),
        }
    });
    // The host cannot stop a removal.
    if installs {
        app.panel = Some(Box::new(Installing { progress: "…".into(), request }));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_taken_as_a_shell_would() {
        let source = |typed| resolve(typed, Path::new("/project"), Some("/home/me".into()));
        assert_eq!(source(" './my plugin/' \r\n"), "/project/my plugin");
        assert_eq!(source("“~/插件”"), "/home/me/插件");
        assert_eq!(source("@scope/name@1.2"), "@scope/name@1.2");
    }
}
