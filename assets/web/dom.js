// Finding and filling the elements that the server has made.

/**
 * The element with this id, which the page is known to have.
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * The element that fits `selector` and holds the target of `event`.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function closest(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/** @type {WeakMap<HTMLElement, string>} */
const contents = new WeakMap();

/**
 * Puts HTML from the server in `element`, and keeps the keyboard's place there.
 * @param {HTMLElement} element
 * @param {string} html
 */
export function fill(element, html) {
  if (contents.get(element) === html) return;
  contents.set(element, html);
  const focused = document.activeElement;
  const hadFocus = focused !== element && element.contains(focused);
  element.innerHTML = html;
  if (!hadFocus) return;
  const controls = /** @type {NodeListOf<HTMLElement>} */ (element.querySelectorAll("a, :enabled"));
  const same = [...controls].find((control) => control.textContent === focused?.textContent);
  (same ?? element).focus({ preventScroll: true });
}

/**
 * Has a screen reader say `words`.
 * @param {string} words
 */
export function speak(words) {
  byId("spoken").textContent = words;
}

/**
 * Calls `onMove` with each move that is typed. The box is emptied if that says it was taken.
 * @param {(text: string) => Promise<boolean>} onMove
 */
export function onTypedMove(onMove) {
  const form = byId("typed");
  const box = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = box.value.trim();
    if (!text) return;
    box.value = "";
    if ((await onMove(text)) || box.value) return;
    box.value = text;
    box.select();
  });
}
