// A club's front page, whose small boards follow their games.

import { follow } from "./live.js";

follow(`${location.pathname}/events`);
