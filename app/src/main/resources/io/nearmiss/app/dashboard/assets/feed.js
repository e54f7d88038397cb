/** The list of alerts: one row an encounter or a warning, the open ones first. */

import { getJson } from "./api.js";
import { byId, element, fill, setText } from "./dom.js";
import { capital, count, fixed, least, moment } from "./format.js";

/** @import { Alerts, Encounter, Site } from "./api.js" */

/** Rows keep their places for this long after the mouse moved, so that they can be clicked. */
const STEADY_MILLIS = 1500;
/** But a new alert waits no longer than this, and a collision not at all. */
const LONGEST_WAIT_MILLIS = 4000;

/** An id of more characters than this may not fit beside the distance. */
const LONG_ID = 20;

export class Feed {
  #list = byId("feed");
  #filters = byId("filters", HTMLFormElement);
  #sites = byId("site-filter", HTMLSelectElement);
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();
  /** @type {string | null} */
  #chosen = null;
  #steadyUntil = 0;
  #currentAt = 0;
  #onChoose;

  /**
   * @param {string[]} classes
   * @param {(id: string) => void} onChoose
   */
  constructor(classes, onChoose) {
    this.#onChoose = onChoose;
    this.#filters["class"].append(...classes.map((name) => new Option(name, name)));
    this.#filters.addEventListener("submit", (event) => event.preventDefault());
    this.#filters.addEventListener("input", () => (this.#steadyUntil = 0));
    this.#list.addEventListener("mousemove", () => {
      this.#steadyUntil = performance.now() + STEADY_MILLIS;
    });
  }

  async refresh() {
    const query = this.#query();
    /** @type {Alerts} */
    const alerts = await getJson("encounters", query);
    const waiting = this.#waiting(alerts.encounters);
    if (waiting === null) {
      this.#arrange(alerts.encounters);
    }
    for (const encounter of alerts.encounters) {
      const row = this.#rows.get(encounter.id);
      const named = !this.#sites.hidden;
      if (row) {
        fill(row, [encounter, named], () => cellsOf(encounter, named));
      }
    }
    setText("tally", `${count(alerts.open)} open`);
    setText("waiting", waiting ? `${count(waiting)} new, held for the pointer` : "");
    setText("feed-note", noteOn(alerts, query));
  }

  /**
   * Offers the sites as a filter. None is taken away again, since one may be chosen.
   *
   * @param {Site[]} sites
   */
  showSites(sites) {
    const offered = new Set([...this.#sites.options].slice(1).map((option) => option.value));
    for (const { name } of sites.filter((site) => !offered.has(site.name))) {
      this.#sites.append(new Option(name || "No site", name));
    }
    this.#sites.hidden = this.#sites.length <= 2;
  }

  /** @param {string | null} id */
  mark(id) {
    this.#chosen = id;
    this.#rows.forEach((row, rowId) => (row.ariaCurrent = `${rowId === id}`));
  }

  /** Hands the keyboard back to the chosen row, or to the filters if that row has gone. */
  focus() {
    (this.#rows.get(this.#chosen ?? "") ?? this.#filters["type"]).focus({ preventScroll: true });
  }

  /** @returns {Record<string, string>} */
  #query() {
    const fields = [...new FormData(this.#filters)].map(([name, value]) => [name, `${value}`]);
    const site = this.#sites.selectedIndex > 0 ? { site: this.#sites.value } : {};
    return { ...Object.fromEntries(fields.filter(([, value]) => value.trim())), ...site };
  }

  /**
   * How many new rows are held back, or null if the rows may move.
   *
   * @param {Encounter[]} encounters
   */
  #waiting(encounters) {
    const now = performance.now();
    const fresh = encounters.filter(({ id }) => !this.#rows.has(id));
    const held =
      now < this.#steadyUntil &&
      now - this.#currentAt < LONGEST_WAIT_MILLIS &&
      fresh.every(({ outcome }) => outcome !== "collision");
    if (!held || fresh.length === 0) {
      this.#currentAt = now;
    }
    return held ? fresh.length : null;
  }

  /** @param {Encounter[]} encounters */
  #arrange(encounters) {
    const focused = document.activeElement;
    const hadFocus = this.#list.contains(focused);
    const wanted = new Set(encounters.map((encounter) => encounter.id));
    for (const [id, row] of this.#rows) {
      if (!wanted.has(id)) {
        row.parentElement?.remove();
        this.#rows.delete(id);
      }
    }
    encounters.forEach(({ id }, place) => {
      const row = this.#rows.get(id) ?? this.#newRow(id);
      const item = row.parentElement ?? element("li", "", row);
      if (this.#list.children[place] !== item) {
        this.#list.insertBefore(item, this.#list.children[place] ?? null);
      }
    });
    // Moving or removing an element takes the focus from it.
    if (hadFocus && focused instanceof HTMLElement && focused !== document.activeElement) {
      const heir = this.#list.querySelector("button") ?? this.#filters["type"];
      (focused.isConnected ? focused : heir).focus({ preventScroll: true });
    }
  }

  /** @param {string} id */
  #newRow(id) {
    const row = element("button", "");
    row.ariaCurrent = `${id === this.#chosen}`;
    row.addEventListener("click", () => this.#onChoose(id));
    this.#rows.set(id, row);
    return row;
  }
}

/**
 * @param {Encounter} encounter
 * @param {boolean} withSite
 */
function cellsOf(encounter, withSite) {
  const { a, b, outcome, label, contacts, forecast, site } = encounter;
  const long = Math.max(a.length, b.length) > LONG_ID;
  return [
    element("span", `mark ${outcome}`),
    element("span", long ? "pair long" : "pair", ...pairOf(encounter)),
    element(
      "span",
      "distance",
      forecast
        ? `${fixed(forecast.timeToContact ?? forecast.leastTimeToContact, 1)} s ahead`
        : least(encounter),
    ),
    element(
      "span",
      "kind",
      encounter.open ? element("span", "open", "OPEN") : "",
      element("b", outcome, capital(label) + (contacts > 1 && !forecast ? ` × ${contacts}` : "")),
      forecast?.cameTrue ? ", came true" : "",
      ` · ${encounter.classA}, ${encounter.classB}`,
      ...(withSite && site ? [" · ", element("bdi", "", site)] : []),
    ),
    element("time", "", moment(encounter.lastAlert)),
  ];
}

/**
 * The two ids, each isolated so that neither's writing direction can reorder the other.
 *
 * @param {Encounter} encounter
 */
export function pairOf(encounter) {
  return [element("bdi", "", encounter.a), " and ", element("bdi", "", encounter.b)];
}

/**
 * @param {Alerts} alerts
 * @param {Record<string, string>} query
 */
function noteOn({ matching, partial, encounters }, query) {
  const notes = [];
  if (matching === 0) {
    const filtered = Object.keys(query).length > 0;
    notes.push(filtered ? "No alerts match these filters." : "No alerts have been received.");
    if (query.body && !query.body.includes("*")) {
      notes.push(`The body must be a whole id; ${query.body.trim()}* takes all that start so.`);
    }
  } else if (matching > encounters.length) {
    notes.push(`${encounters.length} of ${count(matching)}. Filter to see others.`);
  }
  if (partial) {
    notes.push("The oldest events were not read, so a long-open encounter may be missing.");
  }
  return notes.join(" ");
}
