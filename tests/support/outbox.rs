//! Posts put straight into the outbox of a bot that is not running.

use std::path::Path;

use rusqlite::Connection;
use serde_json::json;

/// Queues each text in one slot, for the place where game 1 is played.
pub fn queue_in_slot(data: &Path, texts: &[&str]) {
    let db = Connection::open(data.join("rookery.db")).unwrap();
    let sql = "INSERT INTO outbox (place, key, message, created)
               SELECT place, hex(randomblob(11)), ?, 0 FROM seats WHERE game = 1 LIMIT 1";
    for text in texts {
        let message = json!({"text": [{"plain": text}], "slot": "tally"});
        assert_eq!(db.execute(sql, [message.to_string()]).unwrap(), 1);
    }
}
