// Buttons that send a command, and the answers that come back.

import { byId, closest } from "./dom.js";

/** @import { Answer } from "./types.js" */

/**
 * Shows an answer's words until they are dismissed or replaced.
 * @param {Answer} answer
 */
export function showMessage({ ok, html }) {
  const toast = byId("message");
  toast.innerHTML = html;
  toast.classList.toggle("refused", !ok && html !== "");
  if (!html) return;
  const close = document.createElement("button");
  close.className = "quiet close";
  close.ariaLabel = "Dismiss";
  close.textContent = "×";
  close.addEventListener("click", clearMessage);
  toast.append(close);
}

export function clearMessage() {
  showMessage({ ok: true, html: "" });
}

/**
 * @param {string} question
 * @returns {Promise<boolean>}
 */
function confirm(question) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("confirm"));
  byId("question").textContent = question;
  byId("confirm-yes").onclick = () => dialog.close("yes");
  byId("confirm-no").onclick = () => dialog.close();
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

/** Takes any open question for a no. */
export function closeQuestion() {
  /** @type {HTMLDialogElement} */ (byId("confirm")).close();
}

/**
 * Calls `onPress` for each button that is pressed, once any question of its own is answered.
 * @param {(button: string) => Promise<unknown>} onPress
 */
export function onButton(onPress) {
  let isBusy = false;
  document.addEventListener("click", async (event) => {
    const { press, question } = closest(event, "[data-press]")?.dataset ?? {};
    if (!press || isBusy || (question && !(await confirm(question)))) return;
    isBusy = true;
    clearMessage();
    await onPress(press).finally(() => (isBusy = false));
  });
}
