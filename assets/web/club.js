// A club's front page, whose small boards follow their games.

import { rememberClub } from "./club-link.js";
import { follow } from "./live.js";

rememberClub();
follow(`${location.pathname}/events`);
