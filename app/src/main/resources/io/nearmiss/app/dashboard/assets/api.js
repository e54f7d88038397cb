/** The server's routes, and the shapes of their answers. Times are seconds since the epoch. */

/**
 * @typedef {number[]} Point x, y, z
 * @typedef {number[]} Placement x, y, z, qx, qy, qz, qw
 *
 * @typedef {object} Shape A shape as a scene file writes it.
 * @property {string} type
 * @property {Point} [position]
 * @property {number[]} [orientation]
 * @property {number} [radius]
 * @property {number} [length]
 * @property {number[]} [size]
 * @property {Point} [from]
 * @property {Point} [to]
 * @property {Point[]} [points]
 * @property {Shape[]} [parts]
 * @property {number[][]} [rings] A prism's outline and holes, each as x0, y0, x1, y1 and so on.
 * @property {number} [bottom]
 * @property {number} [top]
 *
 * @typedef {{name: string, className: string, shape: Shape}} Model
 * @typedef {"ZONE" | "FENCE" | "AREA" | "OBSTACLE"} Kind An area is an obstacle that is not solid.
 * @typedef {{name: string, kind: Kind, site?: string, shape: Shape}} Fixture
 * @typedef {object} Scene
 * @property {string} instance Changes when the server restarts.
 * @property {boolean} aerial
 * @property {string[]} classes
 * @property {Model[]} models
 * @property {Fixture[]} obstacles
 * @property {Fixture[]} zones
 *
 * @typedef {{name: string, bodies: number, open: number}} Site
 * @typedef {{name: string, count: number, detail: string}} Count
 * @typedef {{reason: string, senders: Count[]}} Rejected
 * @typedef {object} Coverage
 * @property {number} unwatched How many bodies are not being watched.
 * @property {{body: string, cause: string, since: number, detail: string}[]} lapses The latest.
 * @property {{since?: number, until: number, detail: string}[]} missed Poses that were never read.
 * @property {string[]} cautions
 * @property {string[]} unused
 *
 * @typedef {object} Health
 * @property {string} instance
 * @property {string} state
 * @property {number} bodies
 * @property {number} posesPerSecond
 * @property {number} [latency]
 * @property {number} behind
 * @property {number} [posesFrom] The time of the newest poses, if that is not about now.
 * @property {string} [cause] Of the state, in the words of the monitor or of Kafka.
 * @property {number} [lastWell] When the monitor was last known to be well.
 * @property {Coverage} coverage
 * @property {Count[]} jumps
 * @property {Rejected[]} rejections
 * @property {Site[]} sites
 *
 * @typedef {object} Step One event of an encounter.
 * @property {number} seq
 * @property {string} type
 * @property {number} time
 * @property {number} distance
 * @property {number} threshold
 * @property {number} [thresholdVertical]
 * @property {number} closingSpeed
 * @property {number[]} heights Of the two closest points.
 * @property {string} [reason]
 *
 * @typedef {object} Forecast What a warning foresaw.
 * @property {number} [timeToContact] As it began.
 * @property {Point} [place]
 * @property {number} leastTimeToContact
 * @property {boolean} cameTrue
 *
 * @typedef {"warning" | "near-miss" | "breach" | "collision"} Outcome Also its colour and its mark.
 * @typedef {object} Encounter Or a warning.
 * @property {string} id
 * @property {string} site
 * @property {string} a
 * @property {string} b
 * @property {string} classA
 * @property {string} classB
 * @property {boolean} open
 * @property {Outcome} outcome The worst that happened.
 * @property {string} label The same for people, such as "possible contact".
 * @property {boolean} held
 * @property {number} started
 * @property {number} closest When the distance was least.
 * @property {number} keyMoment What to look at first.
 * @property {number} lastAlert The latest contact, or else the start.
 * @property {number} [ended]
 * @property {string} [reason]
 * @property {number} distance The least so far.
 * @property {number} [uncertainty]
 * @property {Point} point
 * @property {number[]} [degrees] Of the point.
 * @property {Forecast} [forecast] Only for a warning.
 * @property {number} contacts How often the shapes came to touch.
 * @property {Step} decisive The hardest contact, or else the first event.
 * @property {Step[]} [steps] Only for an encounter that is asked for by its id.
 * @typedef {{open: number, matching: number, partial: boolean, encounters: Encounter[]}} Alerts
 *
 * @typedef {{model: number, placement: Placement}} Posed
 * @typedef {object} Sample
 * @property {number} time
 * @property {Posed} [a] Missing for an obstacle, and while the body is absent.
 * @property {Posed} [b]
 * @property {Gap} [gap] Missing unless both are present.
 * @typedef {{distance: number, pointA: Point, pointB: Point, threshold?: number}} Gap
 *
 * @typedef {{place: Point, countdown: number, paths: Point[][]}} Foresight
 * @typedef {Gap & {outcome: Outcome, foresight?: Foresight}} Alert
 * @typedef {Alert & {encounter: string, a: string, b: string}} Link
 * @typedef {{id: string, site: string}} Whereabouts
 */

const PATIENCE_MILLIS = 4000;
/** For a question that the server may have to search Kafka for. */
export const SEARCH_PATIENCE_MILLIS = 45_000;

/** The server answered, but not with what was asked for. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} route
 * @param {Record<string, string>} query
 */
export async function get(route, query = {}, patience = PATIENCE_MILLIS) {
  const response = await fetch(`api/${route}?${new URLSearchParams(query)}`, {
    signal: AbortSignal.timeout(patience),
  });
  if (!response.ok) {
    throw new Refusal(response.status, await response.text());
  }
  return response;
}

/**
 * @param {string} route
 * @param {Record<string, string>} query
 */
export async function getJson(route, query = {}, patience = PATIENCE_MILLIS) {
  return (await get(route, query, patience)).json();
}

/**
 * Runs a task for ever, never two at once: a slow browser asks less often, and nothing queues up.
 *
 * @param {() => Promise<void>} task
 * @param {() => number} pause milliseconds between the end of one run and the next
 * @param {(failure: unknown) => void} onOutcome given null after a success
 */
export async function repeat(task, pause, onOutcome) {
  for (;;) {
    let millis = 1000;
    try {
      await task();
      onOutcome(null);
      millis = pause();
    } catch (failure) {
      onOutcome(failure);
    }
    await new Promise((resume) => setTimeout(resume, millis));
  }
}
