package io.nearmiss.app.dashboard;

import io.nearmiss.app.incident.Incident;

/**
 * An incident, with what only the dashboard knows of it.
 *
 * @param stamped the Kafka timestamp of its earliest event, near which its poses lie
 * @param abandoned whether it is known to be over although no ending has come
 */
record KnownEncounter(Incident incident, long stamped, boolean abandoned) {
  KnownEncounter plus(KnownEncounter other) {
    return new KnownEncounter(
        incident.plus(other.incident), Math.min(stamped, other.stamped), false);
  }

  KnownEncounter abandon() {
    return new KnownEncounter(incident, stamped, true);
  }

  String id() {
    return incident.id();
  }

  boolean isOpen() {
    return !abandoned && !incident.hasEnded();
  }
}
