package io.nearmiss.app.notify;

import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Vector;
import java.time.Instant;

/** A robot that runs into a person. */
final class Collisions {
  private Collisions() {}

  static Event of(String encounter, String robot, String person, Instant time) {
    Vector point = new Vector(4.0, 2.5, 0.3);
    return Event.newBuilder()
        .setEncounter(encounter)
        .setSeq(1)
        .setType(EventType.COLLISION)
        .setTime(time)
        .setSite("hall")
        .setA(robot)
        .setB(person)
        .setClassA("robot")
        .setClassB("person")
        .setDistance(0)
        .setThreshold(0.5)
        .setPointA(point)
        .setPointB(point)
        .setNormal(new Vector(1.0, 0.0, 0.0))
        .setClosingSpeed(1.26)
        .setHeld(false)
        .build();
  }
}
