/** The live view of one site. */

import { toAddress } from "./address.js";
import { byId, setText } from "./dom.js";
import { fixed } from "./format.js";
import { SiteFrames } from "./frames.js";
import { drawBodies, drawHalo, pixelsFrom } from "./map/bodies.js";
import { drawLinks, drawPin, Labels, pixelsFromRing } from "./map/signs.js";
import { Stage } from "./map/stage.js";

/** @import { Encounter, Link, Point, Whereabouts } from "./api.js" */
/** @import { World } from "./map/world.js" */

const GLIDE_MILLIS = 90;
const MOST_NAMES = 48;
const FEW_BODIES = 15;
const NAMED_FROM_PIXELS = 16;
/** How far outside a body or a ring a click may fall. */
const PICK_PIXELS = 12;
const CLOSE_UP_PIXELS = 18;
/** Bodies this far apart in height are flying, whatever the scene's rules say. */
const AERIAL_METRES = 8;

export class LiveMap {
  #world;
  #frames;
  /** @type {string | null} */
  #followed = null;
  /** @type {Encounter | null} */
  #chosen = null;
  #closingIn = false;
  #pinned = false;
  #angleSettled = false;
  #drawnAt = 0;

  /**
   * @param {World} world
   * @param {(encounter: string) => void} onChoose
   */
  constructor(world, onChoose) {
    this.#world = world;
    this.#frames = new SiteFrames("", world.instance);
    this.stage = new Stage(byId("map"), world, () => this.#draw(), {
      prepare: () => this.#advance(),
      onTap: (x, y) => this.#pick(x, y, onChoose),
      onLeave: () => this.follow(null),
      extent: () => this.#world.boundsOf(this.site),
    });
    this.showSite("", false);
  }

  get site() {
    return this.#frames.site;
  }

  isTilted() {
    return this.stage.pen.camera.isTilted();
  }

  /** Whether the user asked for this site, so that it stays even with no bodies on it. */
  isPinned() {
    return this.#pinned;
  }

  /** How long to wait for the next frame: a large fleet gets fewer. */
  pauseMillis() {
    return document.hidden ? 2000 : 80 + this.#frames.bodies.length / 80;
  }

  /**
   * @param {string} site
   * @param {boolean} asked by the user, in which case the address keeps it for reloads and bookmarks
   */
  showSite(site, asked) {
    if (asked) {
      toAddress("site", site);
    }
    this.#frames = new SiteFrames(site, this.#world.instance);
    this.#pinned = asked;
    this.follow(null);
    this.stage.showSite(site, this.#angleSettled ? this.isTilted() : this.#world.aerial);
    this.stage.frame(this.#world.boundsOf(site));
    this.#showAngle();
  }

  /** @param {boolean} tilted */
  setTilted(tilted) {
    this.#angleSettled = true;
    this.stage.setTilted(tilted);
    this.#showAngle();
  }

  /** @param {Whereabouts | null} body */
  follow(body) {
    if (body && body.site !== this.site) {
      this.showSite(body.site, true);
    }
    this.#followed = body?.id ?? null;
    this.#closingIn = body !== null;
    byId("following").hidden = body === null;
    this.stage.invalidate();
  }

  /** @param {Encounter | null} encounter drawn at its closest point once it is over */
  mark(encounter) {
    if (encounter && !this.#chosen && encounter.site !== this.site && !this.#pinned) {
      this.showSite(encounter.site, false);
    }
    this.#chosen = encounter;
    this.stage.invalidate();
  }

  /** @param {Encounter} encounter */
  locate({ site, point, forecast, decisive: { threshold } }) {
    if (site !== this.site) {
      this.showSite(site, true);
    }
    this.follow(null);
    this.stage.lookAt(forecast?.place ?? point, 200 / (threshold + 4));
    byId("map").scrollIntoView({ block: "nearest" });
  }

  async refresh() {
    const frames = this.#frames;
    await frames.refresh();
    if (frames !== this.#frames) {
      return;
    }
    this.stage.include(frames.bodies.map((body) => body.reported));
    if (!this.#angleSettled && frames.bodies.length > 1) {
      const level = frames.bodies[0].reported[2];
      if (frames.bodies.some((body) => Math.abs(body.reported[2] - level) > AERIAL_METRES)) {
        this.setTilted(true);
      }
    }
    this.stage.invalidate();
  }

  #showAngle() {
    byId("view-above").ariaPressed = `${!this.isTilted()}`;
    byId("view-3d").ariaPressed = `${this.isTilted()}`;
  }

  #advance() {
    const now = performance.now();
    if (this.#frames.glide(1 - Math.exp((this.#drawnAt - now) / GLIDE_MILLIS))) {
      this.stage.invalidate();
    }
    this.#drawnAt = now;
    if (this.#followed === null) {
      return;
    }
    const body = this.#frames.byId.get(this.#followed);
    if (!body) {
      setText("following", `${this.#followed} is not on this site`);
      return;
    }
    const model = this.#world.models[body.model];
    this.stage.lookAt(body.placement, this.#closingIn ? CLOSE_UP_PIXELS / model.reach : 0);
    this.#closingIn = false;
    const place = body.reported.slice(0, 3).map((coordinate) => fixed(coordinate, 1));
    const trouble = body.unwatched ? "not watched" : "not reporting";
    const state = body.silent ? `${trouble}, last at` : "at";
    setText("following", `Following ${body.id} (${model.name}), ${state} ${place.join(", ")}`);
  }

  #draw() {
    const { pen } = this.stage;
    const { bodies, byId: known, links } = this.#frames;
    const labels = new Labels(pen);
    const visible = drawBodies(pen, this.#world, bodies);
    const chosen = this.#chosen;
    if (chosen && !chosen.open && chosen.site === this.site) {
      drawPin(pen, chosen.forecast?.place ?? chosen.point, chosen.outcome);
    }
    const followed = known.get(this.#followed ?? "");
    if (followed) {
      drawHalo(pen, this.#world, followed);
    }
    const drawn = drawLinks(
      pen,
      labels,
      links.map((link) => this.#asDrawn(link)),
    );
    const named = new Set(followed ? [followed] : []);
    if (drawn.length * 2 <= MOST_NAMES) {
      drawn
        .flatMap(({ a, b }) => [known.get(a), known.get(b)])
        .forEach((body) => body && named.add(body));
    }
    /** @type {(body: {model: number}) => boolean} */
    const isLarge = ({ model }) =>
      this.#world.models[model].reach * pen.camera.scale > NAMED_FROM_PIXELS;
    if (visible.length <= FEW_BODIES || (visible.length <= MOST_NAMES && visible.every(isLarge))) {
      visible.forEach((body) => named.add(body));
    }
    labels.name([...named], this.#world);
  }

  /**
   * A link whose ends keep to the bodies as they glide.
   *
   * @param {Link} link
   */
  #asDrawn(link) {
    /** @type {(id: string, point: Point) => Point} */
    const carried = (id, point) => {
      const body = this.#frames.byId.get(id);
      return body ? point.map((value, i) => value + body.placement[i] - body.reported[i]) : point;
    };
    return {
      ...link,
      pointA: carried(link.a, link.pointA),
      pointB: carried(link.b, link.pointB),
      chosen: link.encounter === this.#chosen?.id,
    };
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {(encounter: string) => void} onChoose
   */
  #pick(x, y, onChoose) {
    const { pen } = this.stage;
    /** @type {<T>(things: T[], pixelsOff: (thing: T) => number, most: number) => T | undefined} */
    const nearest = (things, pixelsOff, most) => {
      const off = things.map(pixelsOff);
      return things[off.indexOf(off.reduce((a, b) => Math.min(a, b), most))];
    };
    const { bodies, links } = this.#frames;
    const link = nearest(links, (each) => pixelsFromRing(pen, each, x, y), 0);
    const body = nearest(bodies, (each) => pixelsFrom(pen, this.#world, each, x, y), PICK_PIXELS);
    if (link) {
      onChoose(link.encounter);
      return;
    }
    this.follow(body ? { id: body.id, site: this.site } : null);
  }
}
