// The way back to a club's page. Its address is a secret that a game's page must not give away, so
// the link comes from what this browser has already seen.

import { byId } from "./dom.js";

const KEY = "club";

export function rememberClub() {
  try {
    localStorage.setItem(KEY, location.pathname);
  } catch {
    // With storage turned off, there is no link.
  }
}

export function showClubLink() {
  try {
    const path = localStorage.getItem(KEY);
    if (path) Object.assign(byId("club"), { href: path, hidden: false });
  } catch {
    // As above.
  }
}
