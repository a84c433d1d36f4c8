-- What real chat clients need: delivery that a clock can wait for, and names for boards.

-- A Discord username, which a picture shows when no font has the letters of the display name.
ALTER TABLE accounts ADD COLUMN username TEXT;
