// Exchanging the secret in a link's fragment for a session.

import { post, press } from "./api.js";
import { byId } from "./dom.js";

/** After the token comes a game's address, or `play` for a first game against the computer. */
const [token, game] = location.hash.slice(1).split(".");
const destination = game && game !== "play" ? `/game/${encodeURIComponent(game)}` : "/";

/** @param {boolean} replace Whether another player's session may be ended. */
async function signIn(replace) {
  const response = await post("/sign-in", { token, replace });
  /** @type {{ result?: string, question?: string, has_session?: boolean } | undefined} */
  const exchange = await response?.json().catch(() => undefined);
  byId("ask").hidden = exchange?.result !== "ask";
  if (exchange?.result === "signed_in" && game === "play") {
    location.replace((await press("challenge level:1 color:white")).game ?? destination);
  } else if (exchange?.result === "signed_in" || exchange?.has_session) {
    location.replace(destination);
  } else if (exchange?.result === "ask") {
    byId("heading").textContent = "Change player?";
    byId("question").textContent = exchange.question ?? "";
    byId("stay").setAttribute("href", destination);
  } else if (exchange?.result === "spent") {
    byId("heading").textContent = "This link has been used, or has expired";
    byId("spent").hidden = false;
  } else {
    byId("heading").textContent = "Signing in did not work. Open the link again in a moment.";
  }
}

// The secret is kept out of the browser's history.
history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => location.reload());
byId("replace").addEventListener("click", () => signIn(true));
void signIn(false);
