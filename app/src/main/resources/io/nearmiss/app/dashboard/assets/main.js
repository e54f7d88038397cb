/** Wires the page together and keeps it asking the server for news. */

import { fromAddress, toAddress } from "./address.js";
import { getJson, Refusal, repeat } from "./api.js";
import { Detail } from "./detail.js";

import { Feed } from "./feed.js";
import { showHealth } from "./health.js";
import { LiveMap } from "./live-map.js";
import { World } from "./map/world.js";
import { Toolbar } from "./toolbar.js";

/** @import { Health, Scene } from "./api.js" */

const SCENE_PATIENCE_MILLIS = 30_000;
const HEALTH_PAUSE_MILLIS = 500;
const FEED_PAUSE_MILLIS = 300;

/** The parts of the page whose last request failed. It is live only while there are none. */
const failing = new Set();

/** @param {string} part */
function outcomeOf(part) {
  return (/** @type {unknown} */ failure) => {
    if (failure === null) {
      failing.delete(part);
    } else if (failure instanceof Refusal && failure.status === 401) {
      location.reload();
    } else {
      console.warn(part, failure);
      failing.add(part);
      showHealth(null, () => {});
    }
  };
}

/** @returns {Promise<Scene>} */
async function loadScene() {
  for (;;) {
    try {
      const scene = await getJson("scene", {}, SCENE_PATIENCE_MILLIS);
      failing.clear();
      return scene;
    } catch (failure) {
      outcomeOf("scene")(failure);
      await new Promise((resume) => setTimeout(resume, 1000));
    }
  }
}

const scene = await loadScene();
const world = new World(scene);
const map = new LiveMap(world, choose);
const toolbar = new Toolbar(map, world);
const feed = new Feed(scene.classes, choose);
const detail = new Detail(world, map, () => choose(null));
/** @type {string | null} */
let chosen = null;

/** @param {string | null} encounter */
function choose(encounter) {
  if (encounter === chosen) {
    return;
  }
  chosen = encounter;
  detail.choose(encounter);
  if (encounter === null) {
    feed.focus();
  }
  feed.mark(encounter);
  toAddress("encounter", encounter);
  detail.refresh().catch(outcomeOf("detail"));
}

function followAddress() {
  const site = fromAddress("site");
  if (site !== null && (site !== map.site || !map.isPinned())) {
    map.showSite(site, true);
  }
  choose(fromAddress("encounter"));
}

async function refreshHealth() {
  /** @type {Health} */
  const health = await getJson("health");
  if (health.instance !== scene.instance) {
    // The server has another scene, or has restarted and may be another release.
    location.reload();
  } else if (failing.size === 0) {
    showHealth(health, (body) => toolbar.find(body, true));
    toolbar.showSites(health.sites);
    feed.showSites(health.sites);
  }
}

addEventListener("hashchange", followAddress);
addEventListener("keydown", (event) => {
  // Escape also closes a list that has popped up, and empties a search box.
  const taken = document.querySelector(
    ":popover-open, input[type=search]:focus:not(:placeholder-shown)",
  );
  return event.key === "Escape" && !taken && choose(null);
});
followAddress();

repeat(refreshHealth, () => HEALTH_PAUSE_MILLIS, outcomeOf("health"));
repeat(
  () => feed.refresh(),
  () => FEED_PAUSE_MILLIS,
  outcomeOf("alerts"),
);
repeat(
  () => detail.refresh(),
  () => FEED_PAUSE_MILLIS,
  outcomeOf("detail"),
);
repeat(
  () => map.refresh(),
  () => map.pauseMillis(),
  outcomeOf("map"),
);
