// Sending things to the server, through a connection that may come and go.

import { byId } from "./dom.js";

/** @import { Answer } from "./types.js" */

const RETRY_DELAYS_MS = [300, 700, 1000, 2000, 2000, 4000, 4000, 8000, 8000];
const TIMEOUT_MS = 8000;

/** @type {Set<unknown>} */
const lostSources = new Set();

/**
 * Says that the connection is lost, for as long as any `source` finds it so.
 * @param {unknown} source
 * @param {boolean} isLost
 */
export function reportConnection(source, isLost) {
  if (isLost) lostSources.add(source);
  else lostSources.delete(source);
  const words = lostSources.size > 0 ? "Connection lost. Reconnecting…" : "";
  if (byId("connection").textContent !== words) byId("connection").textContent = words;
}

/**
 * Posts JSON, and tries again for half a minute while the server is out of reach.
 * @param {string} path
 * @param {unknown} body
 * @returns {Promise<Response | null>}
 */
export async function post(path, body) {
  const attempt = {};
  for (const delay of RETRY_DELAYS_MS) {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      // Under the page's own policy, some browsers would leave out the origin that we check.
      referrerPolicy: "strict-origin",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(() => null);
    const isAnswered = response !== null && response.status < 500;
    reportConnection(attempt, !isAnswered);
    if (isAnswered) return response;
    await new Promise((resolve) => setTimeout(resolve, delay));
  }
  reportConnection(attempt, false);
  return null;
}

/**
 * Presses a button. Every retry has the same key, so the server acts on it once.
 * @param {string} button
 * @param {string} [text] The move, for a button that takes one.
 * @param {string} [path]
 * @returns {Promise<Answer>}
 */
export async function press(button, text, path = "/act") {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const response = await post(path, { button, text, key });
  const body = await response?.text().catch(() => undefined);
  if (response?.ok && body) return JSON.parse(body);
  const paragraph = document.createElement("p");
  paragraph.textContent = body ?? "The server did not answer, so that may not have been done.";
  return { ok: false, html: paragraph.outerHTML };
}
