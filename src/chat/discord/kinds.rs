//! Discord's numbers for the kinds of command, option and context, which we both register and read.

pub mod command {
    pub const SLASH: u64 = 1;
    pub const PERSON_MENU: u64 = 2;
    /// It launches an Activity.
    pub const ENTRY_POINT: u64 = 4;
}

pub mod option {
    pub const SUBCOMMAND: u64 = 1;
    pub const STRING: u64 = 3;
    pub const INTEGER: u64 = 4;
    pub const BOOLEAN: u64 = 5;
    pub const USER: u64 = 6;
    pub const ROLE: u64 = 8;
    pub const ATTACHMENT: u64 = 11;
}

/// Who has added the app.
pub mod install {
    pub const SERVER: u64 = 0;
    pub const USER: u64 = 1;
}

/// Where a command is used.
pub mod context {
    pub const SERVER: u64 = 0;
    pub const OUR_CHAT: u64 = 1;
    pub const OTHER_PEOPLES_CHAT: u64 = 2;
}
