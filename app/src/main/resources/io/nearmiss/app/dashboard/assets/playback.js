/** Plays the seconds around an encounter, beside a plot of the pair's distance. */

import { getJson, Refusal, SEARCH_PATIENCE_MILLIS } from "./api.js";
import { byId, setText } from "./dom.js";
import { fixed, heights, metres } from "./format.js";
import { Bounds } from "./map/camera.js";
import { drawBodies, drawPath } from "./map/bodies.js";
import { drawLinks, Labels } from "./map/signs.js";
import { Stage } from "./map/stage.js";
import { Plot } from "./plot.js";

/** @import { Alert, Encounter, Gap, Sample, Step } from "./api.js" */
/** @import { World } from "./map/world.js" */

const FRAME_MILLIS = 40;
const FRAMED_SECONDS = 2;
const ZOOM_STEP = 1.5;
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
  #tilted = false;
  /** Counts the requests, so that a slow answer cannot replace a later one. */
  #asked = 0;

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
    this.#stage = new Stage(byId("replay"), world, () => this.#drawPair());
    byId("play").addEventListener("click", () => (this.#timer ? this.#pause() : this.#play()));
    byId("replay-3d").addEventListener("click", () => this.#tilt(!this.#tilted));
    byId("replay-in").addEventListener("click", () => this.#stage.zoom(ZOOM_STEP));
    byId("replay-out").addEventListener("click", () => this.#stage.zoom(1 / ZOOM_STEP));
    this.#slider.addEventListener("input", () => {
      this.#pause();
      this.#show(this.#slider.valueAsNumber);
    });
  }

  /**
   * Plays an encounter, or plays it again with its latest events.
   *
   * @param {Encounter} encounter
   * @param {boolean} tilted
   */
  async start(encounter, tilted) {
    const again = encounter.id === this.#encounter?.id;
    this.#encounter = encounter;
    this.#tilt(again ? this.#tilted : tilted);
    if (!(await this.#load(encounter, null))) {
      return;
    }
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.#show(Math.max(0, this.#indexAt(encounter.keyMoment)));
    } else {
      this.#show(0);
      this.#play();
    }
  }

  /**
   * Shows the moment of an event, fetching the seconds around it if they are not here.
   *
   * @param {Step} step
   */
  async seek(step) {
    const here = this.#indexAt(step.time) >= 0 && this.#samples[0].time <= step.time;
    if (here || (this.#encounter && (await this.#load(this.#encounter, step)))) {
      this.#pause();
      this.#show(Math.max(0, this.#indexAt(step.time)));
    }
  }

  stop() {
    this.#asked++;
    this.#encounter = null;
    this.#showInstead("");
  }

  /**
   * @param {Encounter} encounter
   * @param {Step | null} step null for the key moment
   * @returns {Promise<boolean>} whether there is now something to show
   */
  async #load(encounter, step) {
    const asked = ++this.#asked;
    const query = { id: encounter.id, ...(step && { seq: `${step.seq}` }) };
    this.#showInstead("Reading the poses from Kafka…");
    const found = await load(query);
    if (asked !== this.#asked) {
      return false;
    }
    if (typeof found === "string") {
      this.#showInstead(`No playback. ${found}`);
      return false;
    }
    setText("playback-note", "");
    byId("playback").hidden = false;
    offerExcerpt(query);
    this.#samples = found;
    this.#slider.max = `${found.length - 1}`;
    this.#plot.show(encounter, found);
    this.#stage.showSite(encounter.site, this.#tilted);
    this.#stage.frame(this.#boundsOf(encounter, step?.time ?? encounter.keyMoment));
    return true;
  }

  /** @param {string} note */
  #showInstead(note) {
    this.#pause();
    this.#samples = [];
    byId("playback").hidden = byId("excerpt").hidden = true;
    setText("playback-note", note);
  }

  /** @param {boolean} tilted */
  #tilt(tilted) {
    this.#tilted = tilted;
    this.#stage.setTilted(tilted);
    byId("replay-3d").ariaPressed = `${tilted}`;
    byId("replay-heights").hidden =
      !tilted && this.#encounter?.decisive.thresholdVertical === undefined;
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
    setText("replay-heights", gap ? heights([gap.pointA[2], gap.pointB[2]]) : "");
    this.#plot.moveCursor(time);
    this.#stage.invalidate();
  }

  /**
   * Room for the pair from a little before a moment to a little after.
   *
   * @param {Encounter} encounter
   * @param {number} moment
   */
  #boundsOf({ point, forecast }, moment) {
    const bounds = new Bounds();
    bounds.add(forecast?.place ?? this.#samples[this.#indexAt(moment)]?.gap?.pointA ?? point, 1);
    for (const { time, a, b } of this.#samples) {
      for (const posed of Math.abs(time - moment) < FRAMED_SECONDS ? [a, b] : []) {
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
      drawLinks(pen, labels, [alertAt(sample, sample.gap, this.#samples, encounter)]);
    }
    labels.name(bodies, this.#world);
  }
}

/**
 * How the live map would have shown a moment of an encounter.
 *
 * @param {Sample} sample
 * @param {Gap} gap
 * @param {Sample[]} samples
 * @param {Encounter} encounter
 * @returns {Alert}
 */
function alertAt(sample, gap, samples, { outcome, started, forecast }) {
  if (forecast?.place) {
    const countdown = Math.max(0, started + (forecast.timeToContact ?? 0) - sample.time);
    const next = samples.find(({ time }) => time >= sample.time + FRAME_MILLIS / 1000) ?? sample;
    const steps = countdown / (next.time - sample.time || Infinity);
    const paths = SIDES.flatMap((side) => {
      const from = sample[side]?.placement.slice(0, 3);
      const to = next[side]?.placement;
      return from && to ? [[from, from.map((value, i) => value + (to[i] - value) * steps)]] : [];
    });
    return { ...gap, outcome, foresight: { place: forecast.place, countdown, paths } };
  }
  return { ...gap, outcome: forecast || gap.distance <= 0 ? outcome : "near-miss" };
}

/** @param {{id: string, seq?: string}} query */
function offerExcerpt(query) {
  const link = byId("excerpt", HTMLAnchorElement);
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  link.href = `api/excerpt?${new URLSearchParams({ ...query, zone })}`;
  link.download = `encounter-${query.id}.zip`;
  link.hidden = false;
}

/**
 * @param {Record<string, string>} query
 * @returns {Promise<Sample[] | string>} the samples, or why there are none
 */
async function load(query) {
  try {
    return await getJson("playback", query, SEARCH_PATIENCE_MILLIS);
  } catch (failure) {
    return failure instanceof Refusal ? failure.message : "The dashboard did not answer.";
  }
}
