//! `/web`: this session in DSH's own page.

use sotto_i18n::Text;
use sotto_protocol::web::OpenWeb;

use crate::app::App;
use crate::commands::{Command, bare};
use crate::strings;
use crate::style::Tone;

pub const COMMANDS: &[Command] = &[bare("web", None, strings::about_web, open)];

pub fn open_in_browser(url: &str) -> Result<(), Text> {
    open::that_detached(url).map_err(|_| strings::no_browser())
}

fn open(app: &mut App) {
    let request = OpenWeb { port: None, folder: app.folder.clone(), session: app.conversation.session.clone() };
    app.call(request, |app, outcome| match outcome {
        Ok(opened) => {
            opened.notices.iter().for_each(|notice| app.note(Tone::Warning, notice));
            app.note(Tone::Info, &strings::web_address(&opened.url));
            open_in_browser(&opened.url).unwrap_or_else(|why| app.inform(why));
        }
        Err(failure) => app.refuse(failure.message),
    });
}
