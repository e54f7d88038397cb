/** Building the page from elements and text. Nothing here ever parses markup. */

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) {
    throw new Error(`The page has no #${id} of the expected type`);
  }
  return /** @type {T} */ (/** @type {Element} */ (found));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) {
    made.className = className;
  }
  made.append(...children);
  return made;
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Rebuilds an element's children only if their data changed, which keeps focus and selections.
 *
 * @param {Element} parent
 * @param {unknown} data
 * @param {() => (Node | string)[]} build
 */
export function fill(parent, data, build) {
  const key = JSON.stringify(data);
  if (shown.get(parent) !== key) {
    shown.set(parent, key);
    parent.replaceChildren(...build());
  }
}

/**
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  fill(byId(id), text, () => [text]);
}
