/** The health bar, and the alarm that shows whenever the page is not live. */

import { byId, element, fill, setText } from "./dom.js";
import { capital, count, duration, moment, words } from "./format.js";

/** @import { Count, Coverage, Health } from "./api.js" */

/** @type {Record<string, {name: string, title: string, advice: string}>} */
const STATES = {
  LIVE: { name: "Live", title: "", advice: "" },
  STARTING: {
    name: "Starting",
    title: "Waiting for the monitor",
    advice: "Nothing is known to be watched yet.",
  },
  CATCHING_UP: {
    name: "Catching up",
    title: "Reading the topics",
    advice: "What you see is not the present yet.",
  },
  STALLED: {
    name: "Stalled",
    title: "The monitor has stalled",
    advice: "Nothing is being watched.",
  },
  BEHIND: {
    name: "Behind",
    title: "The monitor is behind the fleet",
    advice: "Alerts come late until it has caught up.",
  },
  NO_USABLE_POSES: {
    name: "No poses",
    title: "No usable poses are arriving",
    advice:
      "Look at the rejections, and check that the dashboard has the monitor's --scene and pose options.",
  },
  NO_MONITOR: {
    name: "Monitor down",
    title: "The monitor is not running",
    advice: "Its heartbeat is missing, so no alerts are raised. Check the Flink job.",
  },
  NO_BROKER: {
    name: "Kafka down",
    title: "The dashboard cannot read Kafka",
    advice: "What you see is out of date. It keeps trying.",
  },
  DISCONNECTED: {
    name: "Disconnected",
    title: "Connection to the dashboard lost",
    advice: "What you see is out of date. Reconnecting…",
  },
};

/** @type {Record<string, string>} */
const LAPSES = {
  LOST: "lost",
  SILENT: "held in doubt",
  REJECTED: "all poses rejected",
  SKEWED: "out of step",
  UNPAIRED: "watched against nothing",
  CROWDED: "in a crowd",
  SKIPPED: "not checked",
};

const UNKNOWN = "–";

/** @type {number | null} */
let lastLive = null;

/**
 * @param {Health | null} health null while the server cannot be reached
 * @param {(body: string) => void} onChooseBody
 */
export function showHealth(health, onChooseBody) {
  const state = health?.state ?? "DISCONNECTED";
  showState(state, health);
  // A figure that can no longer be measured must not go on showing its last good value.
  if (!health || state === "NO_BROKER") {
    ["bodies", "rate", "latency"].forEach((id) => setText(id, UNKNOWN));
    ["unwatched", "jumps", "rejected"].forEach((id) => showWorry(id, null));
    return;
  }
  const monitored = !["NO_MONITOR", "STARTING", "CATCHING_UP"].includes(state);
  setText("bodies", count(health.bodies));
  setText("rate", count(health.posesPerSecond));
  setText(
    "latency",
    state === "LIVE" && health.latency !== undefined ? duration(health.latency) : UNKNOWN,
  );
  showWorry("unwatched", monitored && state !== "STALLED" ? health.coverage.unwatched : null);
  showWorry("jumps", monitored ? total(health.jumps) : null);
  showWorry(
    "rejected",
    monitored ? total(health.rejections.flatMap(({ senders }) => senders)) : null,
  );
  showList("jump-list", health.jumps, (jump) => counted(jump.name, jump));
  showList("rejection-list", health.rejections, ({ reason, senders }) => [
    element("b", "", capital(words(reason))),
    ` × ${count(total(senders))}`,
    element("p", "", senders[0].detail),
    element(
      "p",
      "senders",
      ...senders.flatMap(({ name, count: times }) => [
        element("span", "", element("bdi", "", name), ` × ${count(times)}`),
        " ",
      ]),
    ),
  ]);
  showCoverage(health.coverage, onChooseBody);
}

/**
 * @param {Coverage} coverage
 * @param {(body: string) => void} onChooseBody
 */
function showCoverage({ unwatched, lapses, missed, cautions, unused }, onChooseBody) {
  showList("unwatched-list", lapses, ({ body, cause, since, detail }) => {
    const show = element("button", "", body);
    show.addEventListener("click", () => {
      byId("unwatched-list").hidePopover();
      onChooseBody(body);
    });
    const why = LAPSES[cause] ?? words(cause);
    return [show, ` ${why} since ${moment(since)}`, element("p", "", capital(detail))];
  });
  setText(
    "unwatched-note",
    unwatched > lapses.length
      ? `The latest ${lapses.length} of ${count(unwatched)} are listed.`
      : "",
  );
  byId("unused").hidden = unused.length === 0;
  showList("unused", unused, (detail) => [element("p", "", capital(detail))]);
  const sentences = [
    ...missed.map(({ since, until, detail }) => {
      const start = since === undefined ? "up" : `from ${moment(since)}`;
      return `incidents ${start} to ${moment(until)} may have been missed: ${detail}`;
    }),
    ...cautions,
  ];
  byId("cautions").hidden = sentences.length === 0;
  fill(byId("cautions"), sentences, () =>
    sentences.map((text) => element("li", "", `${capital(text)}.`)),
  );
}

/**
 * @param {string} state
 * @param {Health | null} health
 */
function showState(state, health) {
  const live = state === "LIVE";
  const { name, title, advice } = STATES[state] ?? STATES.DISCONNECTED;
  if (live) {
    lastLive = Date.now() / 1000;
  }
  document.body.dataset.state = state;
  const unwatched = (live && health?.coverage.unwatched) || 0;
  const shown = unwatched ? `${name}, ${count(unwatched)} unwatched` : name;
  document.title = live && !unwatched ? "nearmiss" : `⚠ ${shown} · nearmiss`;
  byId("state-name").classList.toggle("doubtful", unwatched > 0);
  byId("trouble").hidden = live;
  setText("state-name", shown);
  setText("trouble-title", title);
  const cause = health?.cause;
  setText("trouble-advice", cause ? `${capital(cause)}.` : advice);
  const posesFrom = live ? health?.posesFrom : undefined;
  byId("clock").classList.toggle("worrying", posesFrom !== undefined);
  if (posesFrom !== undefined) {
    setText("clock", `poses are from ${moment(posesFrom)}`);
  } else if (state === "BEHIND" && health) {
    setText("clock", `by ${duration(health.behind)}`);
  } else {
    const since = live ? lastLive : (health?.lastWell ?? lastLive);
    setText("clock", since ? `${live ? "" : "since "}${moment(since)}` : "");
  }
}

/**
 * @param {string} id
 * @param {number | null} value
 */
function showWorry(id, value) {
  setText(id, value === null ? UNKNOWN : count(value));
  byId(id).classList.toggle("worrying", Boolean(value));
}

/**
 * @template T
 * @param {string} id
 * @param {T[]} items
 * @param {(item: T) => (Node | string)[]} describe
 */
function showList(id, items, describe) {
  fill(byId(id).getElementsByTagName("ul")[0], items, () =>
    items.length
      ? items.map((item) => element("li", "", ...describe(item)))
      : [element("li", "", "None reported.")],
  );
}

/**
 * @param {string} name
 * @param {Count} item
 */
function counted(name, item) {
  return [element("b", "", name), ` × ${count(item.count)}`, element("p", "", item.detail)];
}

/** @param {Count[]} counts */
function total(counts) {
  return counts.reduce((sum, item) => sum + item.count, 0);
}
