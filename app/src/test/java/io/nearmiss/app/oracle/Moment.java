package io.nearmiss.app.oracle;

import io.nearmiss.core.scene.Rule;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.Warn;
import io.nearmiss.core.volume.PlacedShape;
import io.nearmiss.geometry.Clearance;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import java.util.Objects;

/** A watched pair at one microsecond. */
final class Moment {
  /** Bounds stand in for exact values only when they settle a question by this many metres. */
  private static final double CLEARLY = 0.01;

  final Stretch a;
  final Stretch b;
  final long time;
  final String site;
  final Transform atA;
  final Transform atB;

  /** The threshold, with its speed terms. */
  final Clearance limit;

  /** Null if the pair's rule does not warn. */
  final Warn warn;

  private final Distances distances;
  private double distance = Double.NaN;

  private Moment(Stretch a, Stretch b, long time, Clearance base, Warn warn, Distances distances) {
    this.warn = warn;
    this.a = a;
    this.b = b;
    this.time = time;
    this.distances = distances;
    site = a.site() == null ? b.site() : a.site();
    atA = a.poseAt(time);
    atB = b.poseAt(time);
    double speedTerms = a.stoppingDistance() + b.stoppingDistance();
    limit = base.widenedBy(speedTerms);
  }

  /** Null if the pair is not watched then. */
  static Moment of(Timeline first, Timeline second, long time, Scene scene, Distances distances) {
    Stretch a = first.at(time);
    Stretch b = second.at(time);
    if (a == null
        || b == null
        || (a.site() != null && b.site() != null && !a.site().equals(b.site()))
        || (!a.group().isEmpty() && a.group().equals(b.group()))) {
      return null;
    }
    Clearance margins = Clearance.of(a.margin() + b.margin());
    for (Rule rule : scene.rules()) {
      if (namesClasses(rule, a, b)
          && holdsFor(rule, a, distances)
          && holdsFor(rule, b, distances)) {
        return rule.near() == null && rule.warn() == null
            ? null
            : new Moment(
                a,
                b,
                time,
                Objects.requireNonNullElse(rule.near(), margins),
                rule.warn(),
                distances);
      }
    }
    return new Moment(a, b, time, margins, null, distances);
  }

  double distance() {
    if (Double.isNaN(distance)) {
      distance = distances.between(a.shape(), atA, b.shape(), atB);
    }
    return distance;
  }

  /** How far the pair is outside its threshold widened by {@code extra}: exact only near zero. */
  double excess(double extra) {
    double horizontal = limit.horizontal() + extra;
    double vertical = limit.vertical() + extra;
    double outer = limit.isUpright() ? Math.hypot(horizontal, vertical) : horizontal;
    double centres = atA.position().minus(atB.position()).length();
    double atLeast = centres - a.shape().reach() - b.shape().reach();
    if (atLeast > outer + CLEARLY) {
      return atLeast - outer;
    }
    if (!limit.isUpright() || distance() > outer + CLEARLY) {
      return distance() - outer;
    }
    double inner = Math.min(horizontal, vertical);
    return distance() < inner - CLEARLY
        ? distance() - inner
        : distances.beyondLimits(
            a.shape(), atA, b.shape(), atB, horizontal, vertical, Vector3.ZERO);
  }

  /**
   * How far the paths of the next seconds stay outside the warning's limit widened by {@code
   * extra}.
   */
  double projectedExcess(double seconds, double extra) {
    Clearance within = warn.within().widenedBy(extra);
    Vector3 travel = a.velocity().minus(b.velocity()).times(seconds);
    Vector3 apart = atB.position().minus(atA.position());
    double share = Math.min(1, Math.max(0, apart.dot(travel) / (travel.dot(travel) + 1e-30)));
    double atLeast =
        apart.minus(travel.times(share)).length()
            - a.shape().reach()
            - b.shape().reach()
            - within.reach();
    if (atLeast > CLEARLY) {
      return atLeast;
    }
    // Any one point of the way that is well within settles it.
    Vector3 way = travel.times(share);
    Transform nearest = Transform.at(way.x(), way.y(), way.z()).compose(atA);
    double atMost =
        distances.between(a.shape(), nearest, b.shape(), atB)
            - Math.min(within.horizontal(), within.vertical());
    if (atMost < -CLEARLY) {
      return atMost;
    }
    return within.isUpright()
        ? distances.beyondLimits(
            a.shape(), atA, b.shape(), atB, within.horizontal(), within.vertical(), travel)
        : distances.beyondLimits(a.shape(), atA, b.shape(), atB, 0, 0, travel)
            - within.horizontal();
  }

  @Override
  public String toString() {
    return "at %d on %s: distance %.6f, %s, excess %.6f"
        .formatted(time, site, distance(), limit, excess(0));
  }

  private static boolean namesClasses(Rule rule, Stretch a, Stretch b) {
    return (isOf(rule.classA(), a) && isOf(rule.classB(), b))
        || (isOf(rule.classA(), b) && isOf(rule.classB(), a));
  }

  private static boolean isOf(String className, Stretch stretch) {
    return className.equals("*") || className.equals(stretch.className());
  }

  private static boolean holdsFor(Rule rule, Stretch body, Distances distances) {
    if (body.speed() >= rule.speedLimit("*")) {
      return false;
    }
    var zone = rule.zone();
    return zone == null
        || body.isObstacle()
        || ((zone.site() == null || zone.site().equals(body.site()))
            && zone.volumes().stream()
                .map(PlacedShape.class::cast)
                .anyMatch(
                    part ->
                        distances.toPoint(part.shape(), part.placement(), body.from().position())
                            <= 0));
  }
}
