/** What the page keeps in its address, for reloads, bookmarks and links: `#site=…&encounter=…`. */

/** @typedef {"site" | "encounter"} Key */

/** @param {Key} key */
export function fromAddress(key) {
  return new URLSearchParams(location.hash.slice(1)).get(key);
}

/**
 * @param {Key} key
 * @param {string | null} value null takes the key out
 */
export function toAddress(key, value) {
  const before = fromAddress(key);
  const all = new URLSearchParams(location.hash.slice(1));
  if (value === null) {
    all.delete(key);
  } else {
    all.set(key, value);
  }
  const address = all.size ? `#${all}` : location.pathname;
  // Opening an encounter is a step that Back undoes, since on a phone it covers the page.
  if (key === "encounter" && before === null && value !== null) {
    history.pushState(null, "", address);
  } else {
    history.replaceState(null, "", address);
  }
}
