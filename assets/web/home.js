// A player's first page.

import { showMessage } from "./actions.js";
import { post, press } from "./api.js";
import { showClubLink } from "./club-link.js";
import { byId } from "./dom.js";
import { follow } from "./live.js";

const form = /** @type {HTMLFormElement} */ (byId("computer"));
const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const chosen = new FormData(form);
  button.disabled = true;
  const answer = await press(`challenge level:${chosen.get("level")} color:${chosen.get("color")}`);
  button.disabled = false;
  if (answer.game) location.assign(answer.game);
  else showMessage(answer);
});

byId("sign-out").addEventListener("click", async () => {
  await post("/sign-out", {});
  location.reload();
});

showClubLink();
follow("/events");
