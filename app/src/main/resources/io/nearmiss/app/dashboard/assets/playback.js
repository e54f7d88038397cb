/** Plays the seconds around an encounter, beside a plot of the pair's distance. */

import { getJson, Refusal } from "./api.js";
import { byId, setText } from "./dom.js";
import { fixed, metres } from "./format.js";
import { Bounds } from "./map/camera.js";
import { drawBodies, drawPath } from "./map/bodies.js";
import { drawLinks, Labels } from "./map/signs.js";
import { Stage } from "./map/stage.js";
import { Plot } from "./plot.js";

/** @import { Encounter, Sample } from "./api.js" */
/** @import { World } from "./map/world.js" */

const SEARCH_PATIENCE_MILLIS = 45_000;
const FRAME_MILLIS = 40;
const FRAMED_SECONDS = 2;
const SIDES = /** @type {const} */ (["a", "b"]);

export class Playback {
  #world;
  #stage;
  #plot = new Plot(byId("plot", SVGSVGElement));
  #slider = byId("moment", HTMLInputElement);
  /** @type {Encounter | null} */
  #encounter = null;
  /** @type {Sample[]} */
  #samples = [];
  /** @type {number | undefined} */
  #timer;

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
    this.#stage = new Stage(byId("replay"), world, () => this.#drawPair());
    byId("play").addEventListener("click", () => (this.#timer ? this.#pause() : this.#play()));
    this.#slider.addEventListener("input", () => {
      this.#pause();
      this.#show(this.#slider.valueAsNumber);
    });
  }

  /**
   * @param {Encounter} encounter
   * @param {boolean} tilted
   */
  async start(encounter, tilted) {
    this.stop();
    this.#encounter = encounter;
    setText("playback-note", "Reading the poses from Kafka…");
    const found = await load(encounter.id);
    if (this.#encounter !== encounter) {
      return;
    }
    if (typeof found === "string") {
      setText("playback-note", found);
      return;
    }
    setText("playback-note", "");
    byId("playback").hidden = false;
    this.#samples = found;
    this.#slider.max = `${found.length - 1}`;
    this.#plot.show(encounter, found);
    this.#stage.showSite(encounter.site, tilted);
    this.#stage.frame(this.#boundsOf(encounter));
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.#show(Math.max(0, this.#indexAt(encounter.closest)));
    } else {
      this.#show(0);
      this.#play();
    }
  }

  stop() {
    this.#pause();
    this.#encounter = null;
    this.#samples = [];
    byId("playback").hidden = true;
  }

  #play() {
    let time = this.#samples[this.#slider.valueAsNumber].time;
    let before = performance.now();
    this.#timer = setInterval(() => {
      const now = performance.now();
      time += (now - before) / 1000;
      before = now;
      if (this.#indexAt(time) < 0) {
        time = this.#samples[0].time;
      }
      this.#show(this.#indexAt(time));
    }, FRAME_MILLIS);
    setText("play", "Pause");
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = undefined;
    setText("play", "Play");
  }

  /** @param {number} time */
  #indexAt(time) {
    return this.#samples.findIndex((sample) => sample.time >= time);
  }

  /** @param {number} index */
  #show(index) {
    const { time, gap } = this.#samples[index];
    const offset = time - (this.#encounter?.started ?? 0);
    const text = `${fixed(offset, 1)} s · ${gap ? metres(gap.distance) : "absent"}`;
    this.#slider.valueAsNumber = index;
    this.#slider.ariaValueText = text;
    setText("readout", text);
    this.#plot.moveCursor(time);
    this.#stage.invalidate();
  }

  /**
   * Room for the pair from a little before its closest moment to a little after.
   *
   * @param {Encounter} encounter
   */
  #boundsOf({ point, closest }) {
    const bounds = new Bounds();
    bounds.add(point, 1);
    for (const { time, a, b } of this.#samples) {
      for (const posed of Math.abs(time - closest) < FRAMED_SECONDS ? [a, b] : []) {
        if (posed) {
          bounds.add(posed.placement, this.#world.models[posed.model].reach);
        }
      }
    }
    return bounds;
  }

  #drawPair() {
    const encounter = this.#encounter;
    const sample = this.#samples[this.#slider.valueAsNumber];
    if (!encounter || !sample) {
      return;
    }
    const { pen } = this.#stage;
    const bodies = [];
    for (const side of SIDES) {
      drawPath(
        pen,
        this.#world,
        this.#samples.map((each) => each[side]),
      );
      const posed = sample[side];
      if (posed) {
        bodies.push({ id: encounter[side], silent: false, ...posed });
      }
    }
    const labels = new Labels(pen);
    drawBodies(pen, this.#world, bodies);
    const { started, ended = Infinity } = encounter;
    if (sample.gap && sample.time >= started && sample.time <= ended) {
      drawLinks(pen, labels, [{ ...sample.gap, collision: sample.gap.distance <= 0 }]);
    }
    labels.name(bodies, this.#world);
  }
}

/**
 * @param {string} id
 * @returns {Promise<Sample[] | string>} the samples, or why there are none
 */
async function load(id) {
  try {
    return await getJson("playback", { id }, SEARCH_PATIENCE_MILLIS);
  } catch (failure) {
    return failure instanceof Refusal ? failure.message : "The dashboard did not answer.";
  }
}
