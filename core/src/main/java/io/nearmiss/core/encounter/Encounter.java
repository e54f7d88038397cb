package io.nearmiss.core.encounter;

import static io.nearmiss.core.binary.Fields.readName;
import static io.nearmiss.core.binary.Fields.writeName;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.core.scene.GeoOrigin;
import io.nearmiss.core.text.Micros;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.schemas.EndReason;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Vector;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An open encounter or warning, which numbers and words its own events. */
final class Encounter {
  private final String id;
  private final String a;
  private final String b;
  private final String site;
  private final long started;
  private int events;
  private boolean colliding;
  private boolean collided;

  /** The moment of least distance so far. */
  Moment closest;

  /** The last moment seen, which stands in when the encounter must end unseen. */
  Moment latest;

  /** False if one party is an area, such as a no-fly zone, that can be entered. */
  boolean solid = true;

  /** Null unless this is a warning. */
  @Nullable Forecast soonest;

  Encounter(String id, String a, String b, String site, long started, Moment first) {
    this.id = id;
    this.a = a;
    this.b = b;
    this.site = site;
    this.started = started;
    this.closest = first;
    this.latest = first;
  }

  Encounter copy() {
    Encounter copy = new Encounter(id, a, b, site, started, closest);
    copy.latest = latest;
    copy.events = events;
    copy.colliding = colliding;
    copy.collided = collided;
    copy.soonest = soonest;
    return copy;
  }

  boolean isColliding() {
    return colliding;
  }

  EventType contact() {
    return solid ? EventType.COLLISION : EventType.BREACH;
  }

  /** The next event. It describes {@link #latest}, and happens at the given time. */
  Event next(EventType type, long time, @Nullable EndReason reason, @Nullable GeoOrigin origin) {
    colliding = type == contact();
    collided |= colliding;
    if (latest.distance() < closest.distance()) {
      closest = latest;
    }
    Event event = new Event();
    event.setEncounter(id);
    event.setSeq(events++);
    event.setType(type);
    event.setTime(Micros.toInstant(time));
    event.setSite(site);
    event.setA(a);
    event.setB(b);
    event.setReason(reason);
    describe(latest, origin, event);
    if (soonest != null && type == EventType.CLEARED) {
      event.setStarted(Micros.toInstant(started));
      event.setMinTimeToContact(soonest.timeToContact());
      event.setMinTime(Micros.toInstant(soonest.time()));
    }
    if (type == EventType.ENDED) {
      event.setStarted(Micros.toInstant(started));
      event.setCollided(collided && solid);
      event.setBreached(solid ? null : collided);
      event.setMinDistance(rounded(closest.distance()));
      event.setMinTime(Micros.toInstant(closest.time()));
      event.setMinPoint(place(closest.midpoint()));
      if (origin != null) {
        double[] latLon = origin.toLatLon(closest.midpoint().x(), closest.midpoint().y());
        event.setMinLat(fine(latLon[0]));
        event.setMinLon(fine(latLon[1]));
      }
    }
    return event;
  }

  private static void describe(Moment moment, @Nullable GeoOrigin origin, Event event) {
    event.setClassA(moment.classA());
    event.setClassB(moment.classB());
    event.setDistance(rounded(moment.distance()));
    event.setThreshold(rounded(moment.threshold().horizontal()));
    if (moment.threshold().isUpright()) {
      event.setThresholdVertical(rounded(moment.threshold().vertical()));
    }
    event.setPointA(place(moment.pointA()));
    event.setPointB(place(moment.pointB()));
    Vector3 normal = moment.normal();
    event.setNormal(new Vector(fine(normal.x()), fine(normal.y()), fine(normal.z())));
    event.setClosingSpeed(rounded(moment.closingSpeed()));
    event.setHeld(moment.held());
    event.setUncertainty(moment.uncertainty() > 0 ? rounded(moment.uncertainty()) : null);
    if (origin != null) {
      double[] latLon = origin.toLatLon(moment.midpoint().x(), moment.midpoint().y());
      event.setLat(fine(latLon[0]));
      event.setLon(fine(latLon[1]));
    }
  }

  static Vector place(Vector3 point) {
    return new Vector(rounded(point.x()), rounded(point.y()), rounded(point.z()));
  }

  /** To the micrometre: further digits are noise. Adding zero turns -0.0 into 0.0. */
  private static double rounded(double metres) {
    return Math.rint(metres * 1e6) / 1e6 + 0.0;
  }

  private static double fine(double value) {
    return Math.rint(value * 1e9) / 1e9 + 0.0;
  }

  void writeTo(DataOutput out) throws IOException {
    for (String name : new String[] {id, a, b, site}) {
      writeName(out, name);
    }
    out.writeLong(started);
    closest.writeTo(out);
    latest.writeTo(out);
    out.writeInt(events);
    out.writeBoolean(colliding);
    out.writeBoolean(collided);
    Fields.writeOptional(out, soonest, Forecast::writeTo);
    out.writeBoolean(solid);
  }

  static Encounter readFrom(DataInput in, int version) throws IOException {
    Encounter encounter =
        new Encounter(
            readName(in),
            readName(in),
            readName(in),
            readName(in),
            in.readLong(),
            Moment.readFrom(in, version));
    encounter.latest = Moment.readFrom(in, version);
    encounter.events = in.readInt();
    encounter.colliding = in.readBoolean();
    encounter.collided = in.readBoolean();
    encounter.soonest = version == 1 ? null : Fields.readOptional(in, Forecast::readFrom);
    encounter.solid = version == 1 || in.readBoolean();
    return encounter;
  }
}
