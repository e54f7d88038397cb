/** What the panel says of an encounter or a warning. */

import { element } from "./dom.js";
import { duration, fixed, heights, instant, least, metres, moment, speed } from "./format.js";

/** @import { Encounter, Forecast } from "./api.js" */

/** @type {Record<string, string>} */
const ENDINGS = {
  APART: "moved apart",
  UNWATCHED: "no longer watched",
  RECONFIGURED: "the scene changed",
};

/**
 * @param {Encounter} encounter
 * @returns {Record<string, string | Node>} by name; an empty one does not apply
 */
export function factsOf(encounter) {
  const { id, site, forecast, degrees } = encounter;
  const place = (forecast?.place ?? encounter.point).map((value) => fixed(value, 1)).join(", ");
  const link = element("a", "", id);
  link.href = `#${new URLSearchParams({ encounter: id })}`;
  return {
    Began: moment(encounter.started),
    Lasted: lengthOf(encounter),
    ...(forecast ? ofWarning(encounter, forecast) : ofEncounter(encounter)),
    Caveat: encounter.held ? "A silent body was taken to stand still" : "",
    Classes: `${encounter.classA}, ${encounter.classB}`,
    Place: site ? `${site} at ${place}` : place,
    "Lat, lon": degrees && !forecast ? degrees.map((value) => fixed(value, 6)).join(", ") : "",
    Link: link,
  };
}

/** @param {Encounter} encounter */
function ofEncounter({ outcome, ended, distance, uncertainty, contacts, decisive }) {
  const { threshold, thresholdVertical, closingSpeed, time } = decisive;
  const touched = decisive.type === "COLLISION" || decisive.type === "BREACH";
  const [contact, within] = outcome === "breach" ? ["Entry", "beyond"] : ["Impact", "overlap"];
  const hardest = contacts > 1 ? `, the hardest of ${contacts}` : "";
  return {
    [contact]: touched ? `${instant(time)} at ${speed(closingSpeed)}${hardest}` : "",
    Closest:
      least({ distance, ended }) +
      (uncertainty === undefined ? "" : ` ± ${metres(uncertainty)}`) +
      (distance < 0 ? ` (${within})` : ""),
    "Closing at": decisive.type === "NEAR_MISS" ? `${speed(closingSpeed)} as it began` : "",
    Threshold:
      thresholdVertical === undefined
        ? metres(threshold)
        : `${metres(threshold)} across, ${metres(thresholdVertical)} up or down`,
    Heights:
      thresholdVertical === undefined
        ? ""
        : `${heights(decisive.heights)}, at ${instant(decisive.time)}`,
  };
}

/**
 * @param {Encounter} encounter
 * @param {Forecast} forecast
 */
function ofWarning({ ended }, { timeToContact, leastTimeToContact, cameTrue }) {
  const averted = `No; ${fixed(leastTimeToContact, 2)} s to spare`;
  return {
    Foreseen: timeToContact === undefined ? "" : `${fixed(timeToContact, 2)} s ahead`,
    "Came true": cameTrue ? "Yes" : ended === undefined ? "" : averted,
  };
}

/** @param {Encounter} encounter */
function lengthOf({ open, started, ended, reason = "", forecast }) {
  if (ended === undefined) {
    return open ? "Still open" : "No end was reported";
  }
  const ending = forecast && reason === "APART" ? "cleared" : (ENDINGS[reason] ?? "ended");
  return `${duration(ended - started)}, ${ending}`;
}
