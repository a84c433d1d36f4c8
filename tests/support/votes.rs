//! Ends a round of vote chess early, since the shortest one lasts 30 seconds.

use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;

/// Moves the one open round and its stored timer back by `time`, as if that much had passed. A
/// running bot notices within five seconds.
pub fn age_round(data: &Path, time: Duration) {
    let db = Connection::open(data.join("rookery.db")).unwrap();
    let millis = i64::try_from(time.as_millis()).unwrap();
    for sql in [
        "UPDATE vote_games SET since = since - ?",
        "UPDATE jobs SET due = due - ? WHERE kind = 'vote-round'",
    ] {
        assert_eq!(db.execute(sql, [millis]).unwrap(), 1, "{sql}");
    }
}
