// Following a page's stream of updates, and coming back to it after a break.

import { reportConnection } from "./api.js";
import { byId, fill } from "./dom.js";

/** @import { Update } from "./types.js" */

/** The server sends something at least every ten seconds. */
const LONGEST_SILENCE_MS = 25_000;
const LONGEST_DELAY_MS = 4000;
/** A page may be missing for a few tries after a restart, until chat says who may see it. */
const MOST_MISSES = 6;

/**
 * Keeps the page's regions up to date.
 * @param {string} path
 * @param {object} [options]
 * @param {(update: Update, age: number) => void} [options.onUpdate] Its age is in milliseconds.
 * @param {() => boolean} [options.staysOpenHidden] A browser has few connections for each site, so
 *   a hidden tab gives up its own unless this says otherwise.
 */
export function follow(path, { onUpdate, staysOpenHidden } = {}) {
  /** @type {EventSource | null} */
  let source = null;
  let [timer, failures, misses] = [0, 0, 0];

  function close() {
    clearTimeout(timer);
    source?.close();
    source = null;
  }

  function open() {
    close();
    source = new EventSource(path);
    source.addEventListener("message", receive);
    source.addEventListener("ping", expectMore);
    source.addEventListener("gone", reload);
    source.addEventListener("error", retry);
    expectMore();
  }

  function expectMore() {
    clearTimeout(timer);
    timer = setTimeout(retry, LONGEST_SILENCE_MS);
  }

  function reload() {
    close();
    location.reload();
  }

  /** @param {MessageEvent<string>} event */
  function receive(event) {
    /** @type {{ age: number, assets: string, update: Update }} */
    const { age, assets, update } = JSON.parse(event.data);
    // The server has been upgraded.
    if (assets !== document.documentElement.dataset.assets) return reload();
    failures = misses = 0;
    reportConnection(path, false);
    expectMore();
    for (const [id, html] of Object.entries(update.regions)) fill(byId(id), html);
    onUpdate?.(update, age);
  }

  async function retry() {
    close();
    reportConnection(path, true);
    timer = setTimeout(open, Math.min(250 * 2 ** failures++, LONGEST_DELAY_MS));
    const status = (await fetch(path, { method: "HEAD" }).catch(() => null))?.status;
    if (status === 401 || (status === 404 && ++misses >= MOST_MISSES)) reload();
  }

  function openIfWanted() {
    if (document.hidden && !staysOpenHidden?.()) close();
    else if (!source) open();
  }

  document.addEventListener("visibilitychange", openIfWanted);
  addEventListener("pageshow", openIfWanted);
  addEventListener("pagehide", close);
  addEventListener("online", open);
  addEventListener("offline", retry);
  open();
}
