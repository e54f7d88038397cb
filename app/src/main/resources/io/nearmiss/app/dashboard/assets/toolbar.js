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
    this.#site.addEventListener("change", () => map.showSite(this.#site.value));
    byId("view-above").addEventListener("click", () => map.setTilted(false));
    byId("view-3d").addEventListener("click", () => map.setTilted(true));
    byId("zoom-in").addEventListener("click", () => map.stage.zoom(ZOOM_STEP));
    byId("zoom-out").addEventListener("click", () => map.stage.zoom(1 / ZOOM_STEP));
    byId("fit").addEventListener("click", () => map.stage.fit());
    this.#find.addEventListener("input", (event) => {
      this.#find.setCustomValidity("");
      // Typing has an input type; a choice among the suggestions has none, or this one.
      const typed = event instanceof InputEvent && event.inputType !== "insertReplacementText";
      return typed ? this.#suggest() : this.find(this.#find.value);
    });
    byId("finder").addEventListener("submit", (event) => {
      event.preventDefault();
      this.find(this.#find.value);
    });
    byId("legend").prepend(
      ...world.classes.map(({ name, colour }) => {
        const swatch = element("span", "swatch");
        swatch.style.background = `var(--${colour})`;
        return element("li", "", swatch, name);
      }),
    );
  }

  /** @param {Site[]} sites */
  showSites(sites) {
    const shown = sites.find((site) => site.name === this.#map.site);
    if (!shown && sites.length && !this.#map.isPinned()) {
      this.#map.showSite(sites.reduce((a, b) => (b.bodies > a.bodies ? b : a)).name);
    }
    this.#site.hidden = sites.every((site) => site === shown);
    // Changing the options would close the list under someone who is choosing.
    if (document.activeElement !== this.#site) {
      const labels = sites.map(({ name, open }) => [
        name,
        (name || "No site") + (open ? ` (${count(open)} open)` : ""),
      ]);
      fill(this.#site, labels, () => labels.map(([name, label]) => new Option(label, name)));
      this.#site.value = this.#map.site;
    }
  }

  /**
   * Follows the body with this id, or else the first whose id contains it.
   *
   * @param {string} id
   */
  async find(id) {
    if (!id) {
      this.#map.follow(null);
      return;
    }
    const [body] = await search(id);
    if (body) {
      this.#map.follow(body);
    } else {
      this.#find.setCustomValidity(`No body like “${id}” is on the map.`);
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
