/** The list of alerts: one row an encounter, the open ones first. */

import { getJson } from "./api.js";
import { byId, element, fill, setText } from "./dom.js";
import { count, kindOf, metres, moment } from "./format.js";

/** @import { Alerts, Encounter } from "./api.js" */

/** Rows keep their places for this long after the mouse moved, so that they can be clicked. */
const STEADY_MILLIS = 1500;

export class Feed {
  #list = byId("feed");
  #filters = byId("filters", HTMLFormElement);
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();
  /** @type {string | null} */
  #chosen = null;
  #steadyUntil = 0;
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
    const fields = [...new FormData(this.#filters)].map(([name, value]) => [name, `${value}`]);
    /** @type {Alerts} */
    const alerts = await getJson("encounters", Object.fromEntries(fields));
    setText("tally", `${count(alerts.open)} open`);
    setText(
      "feed-note",
      noteOn(
        alerts,
        fields.some(([, value]) => value),
      ),
    );
    if (performance.now() >= this.#steadyUntil) {
      this.#arrange(alerts.encounters);
    }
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

  /** @param {Encounter[]} encounters */
  #arrange(encounters) {
    const focused = document.activeElement;
    const wanted = new Set(encounters.map((encounter) => encounter.id));
    for (const [id, row] of this.#rows) {
      if (!wanted.has(id)) {
        row.parentElement?.remove();
        this.#rows.delete(id);
      }
    }
    encounters.forEach((encounter, place) => {
      const row = this.#rows.get(encounter.id) ?? this.#newRow(encounter.id);
      fill(row, encounter, () => cellsOf(encounter));
      const item = row.parentElement ?? element("li", "", row);
      if (this.#list.children[place] !== item) {
        this.#list.insertBefore(item, this.#list.children[place] ?? null);
      }
    });
    // Moving an element takes the focus from it.
    if (focused instanceof HTMLElement && focused !== document.activeElement) {
      focused.focus({ preventScroll: true });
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

/** @param {Encounter} encounter */
function cellsOf(encounter) {
  const kind = kindOf(encounter);
  return [
    element("span", `mark ${kind.style}`),
    element("span", "pair", ...pairOf(encounter)),
    element("span", "distance", metres(encounter.distance)),
    element(
      "span",
      "kind",
      encounter.open ? element("span", "open", "OPEN") : "",
      element("b", kind.style, kind.name),
      ` · ${encounter.classA}, ${encounter.classB}`,
    ),
    element("time", "", moment(encounter.started)),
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
 * @param {boolean} filtered
 */
function noteOn({ matching, partial, encounters }, filtered) {
  const notes = [];
  if (matching === 0) {
    notes.push(filtered ? "No alerts match these filters." : "No alerts have been received.");
  } else if (matching > encounters.length) {
    notes.push(`${encounters.length} of ${count(matching)}. Filter to see others.`);
  }
  if (partial) {
    notes.push("The oldest events were not read, so a long-open encounter may be missing.");
  }
  return notes.join(" ");
}
