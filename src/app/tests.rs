//! The runtime and the features together, under faults and requests from strangers. What needs the
//! real binary is in `tests/faults`.

mod commits;
mod floods;
mod guesses;
mod names;
mod panics;
#[path = "../../tests/support/rows.rs"]
#[expect(dead_code, reason = "the tests of the binary use the rest of it")]
mod rows;
mod secrets;
mod strangers;
mod test_hub;
mod trial;
mod world;
mod writes;

use crate::protocol::{Address, Directory, Input, Platform, Request, Venue};
use crate::time::Moment;

/// Its answers are public, which makes it the harder place to keep a secret.
const PLATFORM: Platform = Platform::Matrix;

const NOW: Moment = Moment(1_767_614_400_000);

/// From `name` at `place`, which is `dm` or `community/channel`, perhaps followed by `/thread`.
/// A channel called `cellar` is private.
fn request(name: &str, place: &str, input: Input) -> Request {
    let mut parts = place.split('/');
    let community = parts.next().filter(|&community| community != "dm");
    let channel = parts.next().unwrap_or(name);
    let venue = Venue {
        address: Address {
            community: community.map(Into::into),
            channel: format!("{}/{channel}", community.unwrap_or("dm")),
            thread: parts.next().map(Into::into),
        },
        open: community.is_some() && channel != "cellar",
        small: community.is_none(),
        ..Venue::default()
    };
    Request {
        venue,
        input,
        ..Request::typed(PLATFORM, NOW, name, "")
    }
}

fn typed(line: &str) -> Input {
    Input::Line {
        text: line.into(),
        people: Directory::Anyone,
        file: None,
    }
}
