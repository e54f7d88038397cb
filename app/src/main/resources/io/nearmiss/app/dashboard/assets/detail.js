/** The chosen encounter: its facts, its events and its playback. */

import { getJson, Refusal, SEARCH_PATIENCE_MILLIS } from "./api.js";
import { byId, element, fill } from "./dom.js";
import { factsOf } from "./facts.js";
import { pairOf } from "./feed.js";
import { capital, instant, metres, speed, words } from "./format.js";
import { Playback } from "./playback.js";

/** @import { Encounter, Step } from "./api.js" */
/** @import { World } from "./map/world.js" */

/**
 * @typedef {object} LinkedMap
 * @property {() => boolean} isTilted
 * @property {(encounter: Encounter) => void} locate
 * @property {(encounter: Encounter | null) => void} mark
 */

/** @type {Record<string, string>} */
const MARKS = {
  WARNING: "warning",
  NEAR_MISS: "near-miss",
  BREACH: "breach",
  COLLISION: "collision",
};

export class Detail {
  #panel = byId("detail");
  #playback;
  #map;
  /** @type {string | null} */
  #id = null;
  /** @type {Encounter | null} */
  #encounter = null;
  #awaitsNews = false;
  #asking = false;

  /**
   * @param {World} world
   * @param {LinkedMap} map
   * @param {() => void} close
   */
  constructor(world, map, close) {
    this.#playback = new Playback(world);
    this.#map = map;
    byId("close-detail").addEventListener("click", close);
    byId("locate").addEventListener("click", () => {
      const encounter = this.#encounter;
      if (getComputedStyle(this.#panel).position === "fixed") {
        close();
      }
      return encounter && map.locate(encounter);
    });
  }

  /** @param {string | null} id null closes the panel */
  choose(id) {
    this.#id = id;
    this.#encounter = null;
    this.#awaitsNews = id !== null;
    this.#asking = false;
    this.#map.mark(null);
    this.#playback.stop();
    this.#panel.hidden = id === null;
    if (id !== null) {
      showOnly("Looking for the encounter…");
      this.#panel.focus({ preventScroll: true });
    }
  }

  async refresh() {
    const id = this.#id;
    if (id === null || !this.#awaitsNews || this.#asking) {
      return;
    }
    this.#asking = true;
    const found = await load(id).finally(() => (this.#asking = false));
    if (id !== this.#id) {
      return;
    }
    if (typeof found === "string") {
      this.#awaitsNews = false;
      this.#playback.stop();
      showOnly(found);
      return;
    }
    const before = this.#encounter;
    this.#encounter = found;
    this.#awaitsNews = found.ended === undefined;
    this.#map.mark(found);
    this.#show(found);
    if (before?.open !== found.open || before.steps?.at(-1)?.seq !== found.steps?.at(-1)?.seq) {
      this.#playback.start(found, this.#map.isTilted());
    }
  }

  /** @param {Encounter} encounter */
  #show(encounter) {
    this.#panel.classList.remove("empty");
    fill(byId("detail-title"), encounter, () => [
      element("span", `mark ${encounter.outcome}`),
      `${capital(encounter.label)}: `,
      ...pairOf(encounter),
    ]);
    fill(byId("facts"), encounter, () =>
      Object.entries(factsOf(encounter))
        .filter(([, value]) => value)
        .flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]),
    );
    const steps = encounter.steps ?? [];
    fill(byId("steps"), [encounter.id, steps], () =>
      steps.flatMap((step, index) => {
        const missing = step.seq - (steps[index - 1]?.seq ?? -1) - 1;
        const button = element("button", "", ...cellsOf(step));
        button.addEventListener("click", () => this.#playback.seek(step));
        const item = element("li", "", button);
        return missing > 0 ? [element("li", "missing", `${missing} not shown`), item] : [item];
      }),
    );
  }
}

/**
 * @param {string} id
 * @returns {Promise<Encounter | string>} the encounter, or why there is none
 */
async function load(id) {
  try {
    return await getJson("encounter", { id }, SEARCH_PATIENCE_MILLIS);
  } catch (failure) {
    if (failure instanceof Refusal && [404, 503].includes(failure.status)) {
      return failure.message;
    }
    throw failure;
  }
}

/** @param {string} title */
function showOnly(title) {
  byId("detail").classList.add("empty");
  fill(byId("detail-title"), title, () => [title]);
}

/** @param {Step} step */
function cellsOf({ type, time, distance, closingSpeed }) {
  const mark = MARKS[type];
  const closing = mark ? `, closing at ${speed(closingSpeed)}` : "";
  const contact = type === "COLLISION" || type === "BREACH";
  return [
    element("b", mark ?? "", mark ? element("span", `mark ${mark}`) : "", capital(words(type))),
    element("time", "", instant(time)),
    element("small", "", contact ? `at ${speed(closingSpeed)}` : metres(distance) + closing),
  ];
}
