/** The bodies of one site, kept up to date from the server's frames (see MapFrames.java). */

import { get } from "./api.js";

/** @import { Link, Placement } from "./api.js" */

/**
 * @typedef {object} LiveBody
 * @property {string} id
 * @property {number} model
 * @property {boolean} silent or unwatched; both are drawn as an outline
 * @property {boolean} unwatched
 * @property {Placement} reported
 * @property {Placement} placement where it is drawn, on its way to where it was reported
 * @property {number} frame the last frame that held it
 */

const RECORD_BYTES = 28;
const QUATERNION_UNIT = 32767;
const UNWATCHED_FLAG = 2;
/** A longer step is a jump, and gliding along it would show a path that was never taken. */
const LONGEST_GLIDE_METRES = 20;

export class SiteFrames {
  /** @type {LiveBody[]} */
  bodies = [];
  /** @type {Map<string, LiveBody>} */
  byId = new Map();
  /** @type {Link[]} */
  links = [];
  /** @type {Map<number, LiveBody>} */
  #bySerial = new Map();
  #known = 0;
  #frame = 0;
  #instance;

  /**
   * @param {string} site
   * @param {string} instance
   */
  constructor(site, instance) {
    this.site = site;
    this.#instance = instance;
  }

  async refresh() {
    const response = await get("frame", { site: this.site, known: `${this.#known}` });
    this.#read(await response.arrayBuffer());
  }

  /**
   * Moves every body towards its reported pose.
   *
   * @param {number} share of the way, from 0 to 1
   * @returns {boolean} whether any has further to go
   */
  glide(share) {
    let moving = false;
    for (const { placement: shown, reported } of this.bodies) {
      let alike = 0;
      for (let i = 3; i < 7; i++) {
        alike += shown[i] * reported[i];
      }
      let left = 0;
      for (let i = 0; i < 7; i++) {
        // A quaternion and its negative are one orientation: take the nearer.
        const step = (i >= 3 && alike < 0 ? -reported[i] : reported[i]) - shown[i];
        shown[i] += step * share;
        left += Math.abs(step * (1 - share));
      }
      if (left > LONGEST_GLIDE_METRES) {
        shown.splice(0, 7, ...reported);
      }
      moving ||= left > 0.002;
    }
    return moving;
  }

  /** @param {ArrayBuffer} bytes */
  #read(bytes) {
    const view = new DataView(bytes);
    const headBytes = view.getUint32(0);
    /** @type {{instance: string, origin: number[], ids: string[], links: Link[]}} */
    const head = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, headBytes)));
    if (head.instance !== this.#instance) {
      return;
    }
    const frame = ++this.#frame;
    const newIds = head.ids.values();
    this.links = head.links;
    this.bodies = [];
    for (let at = 4 + headBytes; at < bytes.byteLength; at += RECORD_BYTES) {
      const serial = view.getUint32(at);
      const known = this.#bySerial.get(serial);
      const body = known ?? this.#add(serial, newIds.next().value ?? "");
      for (let i = 0; i < 3; i++) {
        body.reported[i] = head.origin[i] + view.getFloat32(at + 4 + 4 * i);
      }
      for (let i = 0; i < 4; i++) {
        body.reported[3 + i] = view.getInt16(at + 16 + 2 * i) / QUATERNION_UNIT;
      }
      body.model = view.getUint16(at + 24);
      const flags = view.getUint16(at + 26);
      body.silent = flags !== 0;
      body.unwatched = (flags & UNWATCHED_FLAG) !== 0;
      body.frame = frame;
      if (!known) {
        body.placement = [...body.reported];
      }
      this.bodies.push(body);
    }
    if (this.#bySerial.size > this.bodies.length) {
      this.#forgetAllBut(frame);
    }
  }

  /**
   * @param {number} serial
   * @param {string} id
   */
  #add(serial, id) {
    /** @type {LiveBody} */
    const body = {
      id,
      model: 0,
      silent: false,
      unwatched: false,
      reported: [],
      placement: [],
      frame: 0,
    };
    this.#known = serial;
    this.#bySerial.set(serial, body);
    this.byId.set(id, body);
    return body;
  }

  /** @param {number} frame */
  #forgetAllBut(frame) {
    for (const [serial, body] of this.#bySerial) {
      if (body.frame !== frame) {
        this.#bySerial.delete(serial);
        if (this.byId.get(body.id) === body) {
          this.byId.delete(body.id);
        }
      }
    }
  }
}
