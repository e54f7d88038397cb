/** The controls and the legend around the live map. */

import { getJson } from "./api.js";
import { byId, element, fill } from "./dom.js";
import { count } from "./format.js";

/** @import { Site, Whereabouts } from "./api.js" */
/** @import { LiveMap } from "./live-map.js" */
/** @import { World } from "./map/world.js" */

const ZOOM_STEP = 1.5;

export class Toolbar {
  #map;
  #site = byId("site", HTMLSelectElement);
  #find = byId("find", HTMLInputElement);

  /**
   * @param {LiveMap} map
   * @param {World} world
   */
  constructor(map, world) {
    this.#map = map;
    this.#site.addEventListener("change", () => map.showSite(this.#site.value, true));
    byId("view-above").addEventListener("click", () => map.setTilted(false));
    byId("view-3d").addEventListener("click", () => map.setTilted(true));
    byId("zoom-in").addEventListener("click", () => map.stage.zoom(ZOOM_STEP));
    byId("zoom-out").addEventListener("click", () => map.stage.zoom(1 / ZOOM_STEP));
    byId("fit").addEventListener("click", () => map.stage.fit());
    this.#find.addEventListener("input", (event) => {
      this.#find.setCustomValidity("");
      // Typing has an input type; a choice among the suggestions has none, or this one.
      const typed = event instanceof InputEvent && event.inputType !== "insertReplacementText";
      return typed ? this.#suggest() : this.find(this.#find.value, true);
    });
    byId("finder").addEventListener("submit", (event) => {
      event.preventDefault();
      this.find(this.#find.value.trim(), false);
    });
    byId("legend").prepend(
      ...world.classes.map(({ name, colour }) => {
        const swatch = element("span", "swatch");
        swatch.style.background = `var(--${colour})`;
        return element("li", "", swatch, name);
      }),
    );
  }

  /** @param {Site[]} reported */
  showSites(reported) {
    const map = this.#map;
    /** @type {(site: Site) => boolean} */
    const isShown = (site) => site.name === map.site;
    if (reported.length && !reported.some(isShown) && !map.isPinned()) {
      map.showSite(reported.reduce((a, b) => (b.bodies > a.bodies ? b : a)).name, false);
    }
    const sites = reported.some(isShown)
      ? reported
      : [...reported, { name: map.site, bodies: 0, open: 0 }];
    const names = sites.map((site) => site.name);
    this.#site.hidden = sites.length < 2;
    fill(this.#site, [names, map.site], () =>
      names.map((name) => new Option(name, name, false, name === map.site)),
    );
    // New options would close the list under someone who is choosing, so only their text changes.
    sites.forEach(({ name, open }, index) => {
      const label = (name || "No site") + (open ? ` (${count(open)} open)` : "");
      fill(this.#site.options[index], label, () => [label]);
    });
  }

  /**
   * Follows the body with this id. Part of an id will do if only one body has it.
   *
   * @param {string} id
   * @param {boolean} whole whether the id is known to be a whole one
   */
  async find(id, whole) {
    if (!id) {
      this.#map.follow(null);
      return;
    }
    const like = await search(id);
    const body = like.find((each) => each.id === id) ?? (whole || like.length > 1 ? null : like[0]);
    if (body) {
      this.#map.follow(body);
    } else {
      this.#map.follow(null);
      this.#find.value = id;
      this.#find.setCustomValidity(
        !whole && like.length > 1
          ? `Several bodies are like “${id}”. Type more of the id.`
          : `“${id}” is not on the map.`,
      );
      this.#find.reportValidity();
    }
  }

  async #suggest() {
    const typed = this.#find.value;
    const bodies = typed ? await search(typed) : [];
    if (typed === this.#find.value) {
      fill(byId("found"), bodies, () => bodies.map(({ id, site }) => new Option(site, id)));
    }
  }
}

/**
 * @param {string} id
 * @returns {Promise<Whereabouts[]>} none while the connection is lost, which the alarm explains
 */
function search(id) {
  return getJson("bodies", { id }).catch(() => []);
}
