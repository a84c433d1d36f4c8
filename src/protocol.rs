//! The words that features and adapters share. Neither needs to know the other.

mod args;
mod command;
mod directory;
mod ids;
mod message;
mod option;
mod outcome;
pub mod paging;
mod parse;
mod request;
pub mod screen;
mod spelling;
mod strings;
mod subcommand;
mod text;
mod topic;
pub mod views;
pub mod words;

pub use args::{Args, File, Invocation, Role, Value, Values};
pub use command::{Access, Spec, did_you_mean};
pub use directory::Directory;
pub use ids::{AccountId, CommunityId, GameId, PlaceId, PlayerId};
pub use message::{Button, Document, Menu, Message, Style};
pub use option::{Extent, Kind, Opt, OptSpec};
pub use outcome::{Code, Error, Job, Outcome, Post, Refusal, Result, amend_answer, keep_secret};
pub use parse::{Source, parse};
pub use request::{
    Address, Audience, Input, Memo, MissingPermission, Person, Platform, RefusedMove, Request,
    Venue,
};
pub use spelling::{closest, misspelt};
pub use strings::{capitalised, counted, on_one_line, with_halves};
pub use subcommand::select;
pub use topic::{BoardPost, Edit, Topic};
pub use words::Found;

pub(crate) use text::text;
pub use text::{Link, Mention, Span, Text};
