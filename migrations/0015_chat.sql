-- What real chat clients need: delivery that a clock can wait for, and names for boards.

-- A Discord username, which a picture shows when no font has the letters of the display name.
ALTER TABLE accounts ADD COLUMN username TEXT;

-- Other people's chat, in which we can speak only just after one of them has used us.
ALTER TABLE places ADD COLUMN reply_only INTEGER NOT NULL DEFAULT 0;
