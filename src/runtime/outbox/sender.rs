//! What the outbox asks of an adapter.

use std::time::Duration;

use thiserror::Error;

use crate::identity::{Place, PlaceKind};
use crate::protocol::{Address, Edit, Memo};
use crate::runtime::RenderedMessage;

pub trait Sender: Send + Sync + 'static {
    /// Sends one post. The same delivery may come again, and should then make no second copy.
    fn send(&self, delivery: Delivery) -> impl Future<Output = Result<Receipt, Failure>> + Send;

    /// Changes a post that is out of date, where the platform makes that worth a request.
    fn edit(&self, _: EditDelivery) -> impl Future<Output = Result<(), Failure>> + Send {
        async { Ok(()) }
    }
}

#[derive(Debug)]
pub struct Delivery {
    pub to: Destination,
    /// Random letters and digits, the same on every try: a nonce or a transaction id.
    pub key: String,
    pub rendered: RenderedMessage,
    /// An earlier [`Receipt::message`], to edit if that can be done. The message is then mere text
    /// and buttons.
    pub replaces: Option<String>,
}

#[derive(Debug)]
pub struct EditDelivery {
    pub to: Destination,
    /// An earlier [`Receipt::message`].
    pub message: String,
    pub edit: Edit,
    /// The thread that was started from the message, if that has served its purpose.
    pub archive: Option<String>,
}

#[derive(Debug)]
pub enum Destination {
    Place(Address),
    /// Post in the channel, then start a thread from that message where that is permitted. Starting
    /// it from a message makes a second try find the same thread.
    NewThread {
        address: Address,
        title: String,
    },
    /// A direct message to the account with this id.
    Person(String),
}

impl Destination {
    pub(super) fn of(place: &Place) -> Self {
        match &place.kind {
            PlaceKind::Planned(title) => Self::NewThread {
                address: place.address.clone(),
                title: title.clone(),
            },
            _ => Self::within(place, place.address.thread.clone()),
        }
    }

    /// `thread` in the channel of `place`, or with none that channel itself.
    pub(super) fn within(place: &Place, thread: Option<String>) -> Self {
        let address = place.address.clone();
        match place.kind {
            PlaceKind::Person => Self::Person(address.channel),
            _ => Self::Place(Address { thread, ..address }),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Receipt {
    /// For [`Destination::NewThread`]: the thread, if there is one.
    pub thread: Option<String>,
    /// The id of the message, if a later post could edit it.
    pub message: Option<String>,
    /// Committed together with the record of the delivery.
    pub memos: Vec<Memo>,
}

/// Each reason is fit for a log and for players, so it holds no token.
#[derive(Debug, Error)]
pub enum Failure {
    /// Worth another try, after the wait that the platform asked for or one of our own.
    #[error("{reason}")]
    Later {
        reason: String,
        wait: Option<Duration>,
    },
    /// The platform takes nothing from us, for any destination, until this wait is over.
    #[error("the platform is rate-limiting us")]
    Throttled { wait: Duration },
    /// The destination does not take our posts: "I lack the Send Messages permission".
    #[error("{0}")]
    Refused(String),
    /// This one post can never be sent.
    #[error("{0}")]
    Rejected(String),
}

impl Failure {
    /// For a fault of our own, such as the database's.
    pub fn later(error: anyhow::Error) -> Self {
        Self::Later {
            reason: format!("{error:#}"),
            wait: None,
        }
    }
}
