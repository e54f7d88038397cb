/** The chosen encounter: its facts and its playback. */

import { getJson, Refusal } from "./api.js";
import { byId, element, fill } from "./dom.js";
import { pairOf } from "./feed.js";
import { duration, fixed, kindOf, metres, moment } from "./format.js";
import { Playback } from "./playback.js";

/** @import { Encounter } from "./api.js" */
/** @import { World } from "./map/world.js" */

/** @type {Record<string, string>} */
const ENDINGS = {
  APART: "moved apart",
  UNWATCHED: "no longer watched",
  RECONFIGURED: "the scene changed",
};

export class Detail {
  #panel = byId("detail");
  #playback;
  #map;
  /** @type {string | null} */
  #id = null;
  /** @type {Encounter | null} */
  #encounter = null;

  /**
   * @param {World} world
   * @param {object} map
   * @param {() => boolean} map.isTilted
   * @param {(encounter: Encounter) => void} map.locate
   * @param {(encounter: Encounter | null) => void} map.mark
   */
  constructor(world, map) {
    this.#playback = new Playback(world);
    this.#map = map;
    byId("locate").addEventListener("click", () => this.#encounter && map.locate(this.#encounter));
  }

  /** @param {string | null} id null closes the panel */
  choose(id) {
    this.#id = id;
    this.#encounter = null;
    this.#map.mark(null);
    this.#playback.stop();
    if (id === null) {
      this.#panel.hidden = true;
    }
  }

  async refresh() {
    const id = this.#id;
    if (id === null || this.#encounter?.ended !== undefined) {
      return;
    }
    const encounter = await load(id);
    if (id !== this.#id || !encounter) {
      return;
    }
    const before = this.#encounter;
    this.#encounter = encounter;
    this.#map.mark(encounter);
    show(encounter);
    if (!before) {
      this.#panel.hidden = false;
      this.#panel.focus({ preventScroll: true });
      this.#panel.scrollIntoView({ block: "nearest" });
    }
    if (before?.open !== encounter.open) {
      this.#playback.start(encounter, this.#map.isTilted());
    }
  }
}

/**
 * @param {string} id
 * @returns {Promise<Encounter | null>} null once the server has forgotten it
 */
async function load(id) {
  try {
    return await getJson("encounter", { id });
  } catch (failure) {
    if (failure instanceof Refusal && failure.status === 404) {
      return null;
    }
    throw failure;
  }
}

/** @param {Encounter} encounter */
function show(encounter) {
  const kind = kindOf(encounter);
  fill(byId("detail-title"), encounter, () => [
    element("span", `mark ${kind.style}`),
    `${kind.name}: `,
    ...pairOf(encounter),
  ]);
  fill(byId("facts"), encounter, () =>
    Object.entries(factsOf(encounter))
      .filter(([, value]) => value)
      .flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]),
  );
}

/** @param {Encounter} encounter */
function factsOf(encounter) {
  const { site, point } = encounter;
  const { threshold, thresholdVertical } = encounter.decisive;
  const place = point.map((coordinate) => fixed(coordinate, 1)).join(", ");
  return {
    Began: moment(encounter.started),
    Lasted: lengthOf(encounter),
    [encounter.ended === undefined ? "Closest event" : "Closest"]:
      metres(encounter.distance) + (encounter.distance < 0 ? " (overlap)" : ""),
    Threshold:
      thresholdVertical === undefined
        ? metres(threshold)
        : `${metres(threshold)} across, ${metres(thresholdVertical)} up or down`,
    "Closing at": `${fixed(encounter.decisive.closingSpeed, 2)} m/s`,
    Classes: `${encounter.classA}, ${encounter.classB}`,
    Place: site ? `${site} at ${place}` : place,
    Caveat: encounter.held ? "A silent body was taken to stand still" : "",
    Id: encounter.id,
  };
}

/** @param {Encounter} encounter */
function lengthOf({ open, started, ended, reason = "" }) {
  if (ended === undefined) {
    return open ? "Still open" : "No end was reported";
  }
  return `${duration(ended - started)}, ${ENDINGS[reason] ?? "ended"}`;
}
