//! The state of the terminal and the loop that drives it.

use std::io;
use std::path::PathBuf;

use sotto_i18n::Text;
use sotto_protocol::Method;
use sotto_protocol::session::Offer;
use sotto_settings::{Settings, SettingsFile};
use sotto_term::Line;
use sotto_term::composer::Composer;
use sotto_term::input::Event;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use crate::completion::Completion;
use crate::conversation::Conversation;
use crate::display::Display;
use crate::drafts::{Drafts, Recall};
use crate::keymap::{Action, Input, Keymap};
use crate::link::Link;
use crate::outbox::Outbox;
use crate::panels::Panel;
use crate::rewrite::Rewriting;
use crate::style::{self, THEME, Tone};
use crate::views::decision::Asking;
use crate::{
    Options, Start, attention, branches, btw, completion, conversation, editing, explain, link, outbox, plain, reading,
    review, strings, views,
};

pub struct App {
    pub data_dir: PathBuf,
    pub folder: String,
    pub settings: Settings,
    pub keymap: Keymap,
    pub mailbox: Mailbox,
    pub display: Display,
    pub link: Link,
    pub conversation: Conversation,
    pub outbox: Outbox,
    pub composer: Composer,
    pub completion: Completion,
    pub offers: Vec<Offer>,
    pub drafts: Drafts,
    pub recall: Recall,
    /// Takes all input while it is open.
    pub panel: Option<Box<dyn Panel>>,
    /// Covers the whole window while it is open.
    pub overlay: Option<reading::Overlay>,
    pub attention: attention::Attention,
    pub said: plain::Said,
    pub asking: Option<Asking>,
    pub rewrite: Option<Rewriting>,
    pub btw: btw::State,
    pub branches: branches::State,
    pub review: review::State,
    pub explain: explain::State,
    /// Shown above the composer until the next key.
    pub flash: Option<(Tone, Text)>,
    /// Ctrl+C was pressed once with nothing to clear or interrupt.
    pub about_to_quit: bool,
    pub quit: bool,
    settings_problems: Vec<Text>,
}

type Job = Box<dyn FnOnce(&mut App) + Send>;

#[derive(Clone)]
pub struct Mailbox(mpsc::UnboundedSender<Job>);

impl Mailbox {
    pub fn post(&self, job: impl FnOnce(&mut App) + Send + 'static) {
        let _ = self.0.send(Box::new(job));
    }
}

/// Returns when the user quits or the terminal goes.
pub async fn run(options: Options) -> io::Result<()> {
    let (sender, mut jobs) = mpsc::unbounded_channel();
    let mut app = App::open(options, Mailbox(sender))?;
    while !app.quit {
        attention::update(&mut app);
        let next_frame = match app.overlay {
            _ if plain::is_on() => plain::draw(&mut app),
            Some(_) => reading::draw(&mut app),
            None => views::draw(&mut app),
        };
        tokio::select! {
            biased;
            Some(job) = jobs.recv() => job(&mut app),
            Some(rendered) = app.conversation.rendered() => conversation::show(&mut app, rendered),
            () = sleep_until(next_frame.unwrap_or_else(Instant::now)), if next_frame.is_some() => {}
        }
        while let Ok(job) = jobs.try_recv() {
            job(&mut app);
        }
        completion::expire(&mut app);
        app.save_drafts();
    }
    app.close();
    Ok(())
}

impl App {
    fn open(
        Options { data_dir, folder, start, prompt, notice, plain, dial }: Options,
        mailbox: Mailbox,
    ) -> io::Result<Self> {
        let display = if plain {
            plain::switch_on();
            plain::start(&mailbox)?;
            Display::plain()
        } else {
            let input = mailbox.clone();
            Display::open(move |events| input.post(|app| events.into_iter().for_each(|event| app.handle(event))))?
        };
        let failures = mailbox.clone();
        let mut app = Self {
            drafts: Drafts::open(&data_dir, move |why| failures.post(move |app| app.note(Tone::Warning, &why))),
            data_dir,
            folder,
            settings: Settings::default(),
            keymap: Keymap::default(),
            mailbox,
            display,
            link: Link::new(dial),
            conversation: Conversation::default(),
            outbox: Outbox::default(),
            composer: Composer::default(),
            completion: Completion::default(),
            offers: Vec::new(),
            recall: Recall::default(),
            panel: None,
            overlay: None,
            attention: Default::default(),
            said: Default::default(),
            asking: None,
            rewrite: None,
            btw: Default::default(),
            branches: Default::default(),
            review: Default::default(),
            explain: Default::default(),
            flash: None,
            about_to_quit: false,
            quit: false,
            settings_problems: Vec::new(),
        };
        let title =
            Line::styled("sotto", THEME.accent.bold()).with(concat!(" ", env!("CARGO_PKG_VERSION")), THEME.muted);
        app.display.print([style::dotted([title, style::inert(&style::short_path(&app.folder), THEME.muted)])]);
        app.load_settings();
        if plain {
            app.note(Tone::Info, &plain::strings::welcome());
        }
        if let Some(notice) = notice {
            app.note(Tone::Warning, &notice);
        }
        link::connect(&mut app);
        match start {
            Start::New => {}
            Start::Resume(which) => conversation::resume(&mut app, which),
            Start::Pick => crate::library::pick(&mut app),
        }
        if let Some(prompt) = prompt {
            app.composer.replace(prompt.as_str().into());
            editing::act(&mut app, Action::Send);
        }
        Ok(app)
    }

    /// Called whenever the user sends something, which is how a changed file applies without being watched.
    pub fn load_settings(&mut self) {
        let loaded = SettingsFile::open(&self.data_dir).and_then(|file| Ok((file.settings()?, file.ignored())));
        let mut problems = match loaded {
            Ok((settings, ignored)) => {
                self.settings = settings;
                ignored
            }
            Err(why) => {
                // The file may say that nothing is to be kept.
                self.settings.terminal.history = false;
                vec![why]
            }
        };
        self.settings.ui.language().select();
        style::choose_theme(self);
        match Keymap::new(&self.settings.keys) {
            Ok(keymap) => self.keymap = keymap,
            Err(why) => problems.push(why),
        }
        if problems != self.settings_problems {
            problems.iter().for_each(|problem| self.note(Tone::Warning, problem));
            self.settings_problems = problems;
        }
    }

    /// Prints a message that stays in the scrollback.
    pub fn note(&mut self, tone: Tone, text: &Text) {
        let lines = match plain::is_on() {
            true => text.as_str().lines().map(|line| plain::message(tone, line)).collect(),
            false => style::message(tone, text.as_str(), self.display.width()),
        };
        self.display.print([Line::default()].into_iter().chain(lines));
    }

    /// Hands the result of `request` to `then`, or shows why there is none.
    pub fn request<M: Method>(&mut self, request: M, then: impl FnOnce(&mut App, M::Result) + Send + 'static) {
        self.call(request, |app, outcome| match outcome {
            Ok(result) => then(app, result),
            Err(failure) => app.refuse(failure.message),
        });
    }

    pub fn refuse(&mut self, why: Text) {
        self.flash = Some((Tone::Error, why));
    }

    pub fn inform(&mut self, what: Text) {
        self.flash = Some((Tone::Info, what));
    }

    fn handle(&mut self, event: Event) {
        let input = match event {
            Event::Closed => return self.quit = true,
            Event::Suspend => return self.suspend(),
            Event::Resize => return self.display.resized(),
            Event::Focus(focused) => return attention::focus(self, focused),
            Event::Background { light } => return style::background(self, light),
            Event::Key(key) => Input::Key(key, self.keymap.action(key)),
            Event::Text(text) => Input::Text(text),
            Event::Paste(text) => Input::Paste(text),
        };
        self.input(input);
    }

    pub fn input(&mut self, input: Input) {
        self.flash = None;
        if self.overlay.is_some() {
            return reading::input(self, input);
        }
        match self.panel.take() {
            Some(panel) => {
                if let Some(still_open) = panel.input(input, self) {
                    self.panel = Some(still_open);
                }
                // Signing in may have been waiting for the panel to close.
                outbox::pump(self);
            }
            None if completion::takes(self, &input) => {}
            None if views::decision::takes(self, &input) => {}
            None => editing::input(self, input),
        }
    }

    /// The open panel, if it is a `P`: for an answer that arrives after the panel was opened.
    pub fn panel_as<P: Panel>(&mut self) -> Option<&mut P> {
        (self.panel.as_deref_mut()? as &mut dyn std::any::Any).downcast_mut()
    }

    /// The same, taken out, for a change that needs the app too. Any other panel stays.
    pub fn take_panel<P: Panel>(&mut self) -> Option<Box<P>> {
        self.panel_as::<P>()?;
        (self.panel.take()? as Box<dyn std::any::Any>).downcast().ok()
    }

    pub fn suspend(&mut self) {
        attention::leave(self);
        self.save_drafts();
        self.quit |= self.display.suspend().is_err();
    }

    /// Everything typed that the host does not have yet.
    pub fn save_drafts(&mut self) {
        let (composer, recall, outbox) = (&self.composer, &self.recall, &self.outbox);
        let writing = self.panel.as_ref().and_then(|panel| panel.writing());
        let in_hand = || [composer].into_iter().chain(writing).map(Composer::draft);
        let unsent = || in_hand().chain(recall.set_aside()).chain(outbox.unconfirmed()).collect();
        let revision = [composer.revision(), outbox.revision(), writing.map_or(0, Composer::revision)];
        self.drafts.save(revision, self.conversation.session.as_ref(), &self.folder, unsent);
    }

    fn close(mut self) {
        attention::leave(&mut self);
        if let Some(session) = &self.conversation.session {
            self.display.print([Line::default(), style::inert(strings::resume_with(session).as_str(), THEME.muted)]);
        }
        if plain::is_on() {
            plain::echo(true);
        }
        self.display.close();
        self.drafts.close();
    }
}
