//! Which screens are open. It is part of the simulation: scripts read it, and snapshots hold it.

use std::cell::RefCell;
use std::rc::Rc;

use trefoil_core::prelude::*;
use trefoil_core::suggest;

use crate::library::{Library, Mode, Screen};
use crate::{Journey, ShowToast};

#[derive(Default)]
pub(crate) struct Stack {
    /// The menus and overlays that are open, topmost last.
    opened: Vec<String>,
    /// The HUDs that have been closed.
    closed: Vec<String>,
    /// The tick that will hear what a button last asked for.
    pub awaited_tick: Option<u32>,
    /// The level that a button has asked for, until the next tick begins.
    pub journey: Option<Journey>,
    /// What was read from the definitions with this digest. No result depends on it.
    library: RefCell<Option<(u64, Rc<Library>)>>,
}

impl State for Stack {
    fn name(&self) -> &'static str {
        "screens"
    }

    fn hash(&self) -> u64 {
        if self.opened.is_empty() && self.closed.is_empty() && self.journey.is_none() {
            return 0;
        }
        let mut digest = Digest::seeded(self.opened.len() as u64);
        self.opened.iter().chain(&self.closed).for_each(|name| _ = digest.text(name));
        if let Some(Journey(level)) = &self.journey {
            digest.text(level.as_deref().unwrap_or_default());
        }
        digest.finish()
    }

    fn save(&self) -> Vec<u8> {
        let kept = (&self.opened, &self.closed, self.awaited_tick, &self.journey);
        postcard::to_allocvec(&kept).expect("every length is known")
    }

    fn restore(&mut self, bytes: &[u8], _: &World) -> Result<(), Diagnostic> {
        (self.opened, self.closed, self.awaited_tick, self.journey) = postcard::from_bytes(bytes)
            .map_err(|_| {
            Diagnostic::error("T0211", "The snapshot's screens are damaged.", "Take it again.")
        })?;
        Ok(())
    }

    fn level_ended(&mut self, _: &mut World) {
        self.opened.clear();
        self.closed.clear();
    }
}

/// What the topmost menu asks of a page's clock and devices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hold {
    /// No menu is open.
    Free,
    /// The game goes on, and hears no device.
    Devices,
    /// The game stands still, but for one tick: its first, or one that hears a button.
    AfterTick,
    /// The game stands still.
    Time,
}

/// How the open menus hold the game. Only a page obeys: a headless run ticks as it is told.
pub fn hold(world: &World) -> Hold {
    let stack = world.state::<Stack>();
    if stack.opened.is_empty() {
        return Hold::Free;
    }
    let library = library(world);
    let is_awaited = world.tick() == 0 || stack.awaited_tick == Some(world.tick());
    let hold = |screen: &Screen| match screen.mode {
        _ if screen.pauses() && is_awaited => Hold::AfterTick,
        _ if screen.pauses() => Hold::Time,
        Mode::Menu => Hold::Devices,
        _ => Hold::Free,
    };
    opened(world, &library).map(hold).max().unwrap_or(Hold::Free)
}

/// A hash of which screens are open, and of how they hold the game.
pub(crate) fn digest(world: &World) -> u64 {
    Digest::seeded(world.state::<Stack>().hash()).add(hold(world) as u32).finish()
}

/// Takes the change of level that a button has asked for since the last tick.
pub fn take_journey(world: &mut World) -> Option<Journey> {
    world.state::<Stack>().journey.as_ref()?;
    world.with_state(|_, stack: &mut Stack| stack.journey.take())
}

pub(crate) fn library(world: &World) -> Rc<Library> {
    let definitions = world.definitions();
    let mut kept = world.state::<Stack>().library.borrow_mut();
    kept.take_if(|(digest, _)| *digest != definitions.digest());
    let read = || (definitions.digest(), Rc::new(Library::new(&mut definitions.all())));
    Rc::clone(&kept.get_or_insert_with(read).1)
}

fn opened<'a>(world: &World, library: &'a Library) -> impl Iterator<Item = &'a Screen> {
    let screens = world.state::<Stack>().opened.iter().filter_map(|name| library.screen(name));
    screens.filter(|screen| matches!(screen.mode, Mode::Menu | Mode::Overlay))
}

pub(crate) fn top_menu<'a>(world: &World, library: &'a Library) -> Option<&'a Screen> {
    opened(world, library).filter(|screen| screen.mode == Mode::Menu).last()
}

/// The open screens from the bottom up, each with whether a menu covers it.
pub(crate) fn layers<'a>(world: &World, library: &'a Library) -> Vec<(&'a Screen, bool)> {
    let closed = &world.state::<Stack>().closed;
    let huds =
        library.screens.iter().filter(|it| it.mode == Mode::Hud && !closed.contains(&it.name));
    let (open, top) =
        (Vec::from_iter(huds.chain(opened(world, library))), top_menu(world, library));
    let storey =
        |it: &Screen| if it.mode == Mode::Menu { 1 } else { 2 * u8::from(it.root.is("above")) };
    let mut layers = Vec::new();
    for wanted in 0..3 {
        for &screen in open.iter().filter(|screen| storey(screen) == wanted) {
            layers.push((screen, wanted < 2 && top.is_some_and(|top| top.name != screen.name)));
        }
    }
    layers
}

pub(crate) fn is_open(world: &World, name: &str) -> bool {
    let Stack { opened, closed, .. } = world.state();
    match library(world).screen(name) {
        Some(screen) if screen.mode == Mode::Hud => !closed.contains(&screen.name),
        _ => opened.iter().any(|open| open == name),
    }
}

/// Opens a screen, on top of the others, or closes it.
pub(crate) fn set_open(world: &mut World, name: &str, is_wanted: bool) -> Result<(), Diagnostic> {
    let is_hud = mode(world, name)? == Mode::Hud;
    world.with_state(|_, stack: &mut Stack| {
        let list = if is_hud { &mut stack.closed } else { &mut stack.opened };
        list.retain(|listed| listed != name);
        list.extend((is_hud != is_wanted).then(|| name.to_owned()));
    });
    Ok(())
}

pub(crate) fn mode(world: &World, name: &str) -> Result<Mode, Diagnostic> {
    let library = library(world);
    library.screen(name).map(|it| it.mode).filter(|&it| it != Mode::Nameplate).ok_or_else(|| {
        let cause = format!("There is no screen \"{name}\" that can be opened.");
        Diagnostic::error("T1203", cause, suggest(name, library.openable()))
    })
}

record! {
    /// Which screen is meant.
    struct ScreenName {
        /// That of ui/NAME.screen.json, or of a ready-made screen such as "pause".
        screen: Text = Text::EMPTY,
    }
}

record! {
    /// How a screen stands.
    struct ScreenStatus {
        /// Whether it is open, even if a menu covers it.
        open: Flag = Flag::OFF,
    }
}

pub(crate) fn install(app: &mut App) {
    fn name(world: &World, given: ScreenName) -> String {
        world.arena.text(given.screen).to_owned()
    }
    app.state(Stack::default())
        .call("ui.open", "Opens a screen, on top of the others.", |world, given: ScreenName| {
            set_open(world, &name(world, given), true)
        })
        .call("ui.close", "Closes a screen.", |world, given: ScreenName| {
            set_open(world, &name(world, given), false)
        })
        .call("ui.toast", "Shows a short message.", |world, toast: ShowToast| {
            world.check_room().map(|()| world.emit(toast))
        })
        .call("ui.status", "Says whether a screen is open.", |world, given: ScreenName| {
            let name = name(world, given);
            mode(world, &name).map(|_| ScreenStatus { open: is_open(world, &name).into() })
        });
}
