package io.nearmiss.app.dashboard;

import io.nearmiss.app.history.StoredIncident;
import io.nearmiss.app.incident.Incident;

/**
 * An incident, with what only the dashboard knows of it.
 *
 * @param abandoned whether it is known to be over although no ending has come
 */
record KnownEncounter(StoredIncident stored, boolean abandoned) {

  KnownEncounter plus(KnownEncounter other) {
    return new KnownEncounter(stored.plus(other.stored), other.abandoned);
  }

  KnownEncounter abandon() {
    return new KnownEncounter(stored, true);
  }

  Incident incident() {
    return stored.incident();
  }

  String id() {
    return incident().id();
  }

  boolean isOpen() {
    return !abandoned && !incident().hasEnded();
  }
}
