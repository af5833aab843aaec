//! Passes the owner's news on to the tabs, and finds the next owner when that one ends.

use std::thread;
use std::time::Duration;

use serde_json::json;
use trefoil_operations::{Access, News};
use trefoil_workspace::Bulletin;

use crate::protocol::{Change, members};
use crate::supply::Supply;
use crate::tabs::Tabs;

/// How long to leave an owner that cannot be reached.
const PAUSE: Duration = Duration::from_millis(500);

/// Follows one owner after another, for good.
pub fn relay(mut access: Access, tabs: &Tabs, supply: &Supply) -> ! {
    loop {
        let heard = access.follow().into_iter().flatten().map(|it| pass_on(it, tabs, supply));
        if heard.count() == 0 {
            thread::sleep(PAUSE);
        }
    }
}

/// The supply hears of a change before its answer is let go, so a stock that is asked for
/// afterwards has it.
pub fn pass_on(news: News, tabs: &Tabs, supply: &Supply) {
    match news {
        News::Opening(overview, calls) => {
            supply.doubt_all();
            tabs.update(members(json!(overview)), None);
            tabs.abandon_calls();
            calls.into_iter().for_each(|call| tabs.tell(call));
            // What changed between two owners is in no journal.
            tabs.resync();
            tabs.have_heard(overview.latest);
        }
        News::Bulletin(Bulletin { entry, deltas, overview }) => {
            entry.iter().for_each(|entry| supply.note(&entry.files));
            let change = entry.as_ref().map(|entry| Change::new(entry, &deltas));
            tabs.update(members(json!(overview)), change);
            tabs.have_heard(overview.latest);
        }
        News::Call(call) => tabs.tell(call),
    }
}
