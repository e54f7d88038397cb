package io.nearmiss.app.dashboard;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Model;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where each body last reported. Thread-safe. */
final class Fleet {
  static final int MOST_BODIES = 100_000;

  /** How long a body stays on the map after the end of its hold. */
  static final long LINGER_MILLIS = 600_000;

  /** Allows for delays on the way, before a body is drawn as not reporting. */
  private static final long GRACE_MILLIS = 1_000;

  private static final double VELOCITY_MEMORY_SECONDS = 0.3;

  /**
   * A body's newest pose.
   *
   * @param serial stands for the id in frames; it grows with each body that comes onto a site
   * @param time of the pose, in microseconds
   * @param velocity averaged over the last few poses, so that noise does not swing it about
   * @param scattered whether its poses have come through more than one partition
   */
  record Body(
      int serial,
      String id,
      String site,
      Model model,
      Transform pose,
      long time,
      Vector3 velocity,
      Arrival arrival,
      boolean scattered) {
    boolean isSilent(long now) {
      return now - arrival.heard() > model.maxGap() / 1_000 + GRACE_MILLIS;
    }
  }

  private final Scene scene;

  /** In the order of their serials. */
  private final Map<String, Body> bodies = new LinkedHashMap<>();

  private int lastSerial;

  Fleet(Scene scene) {
    this.scene = scene;
  }

  /** Takes a pose that has been admitted. */
  synchronized void move(ReceivedPose pose, Arrival arrival) {
    Body before = bodies.get(pose.body());
    Model model = scene.modelFor(pose.body(), pose.model());
    // After a silence an older time is believed: the body's clock may have been put right.
    if (model == null
        || (before != null && pose.time() <= before.time() && !before.isSilent(arrival.heard()))) {
      return;
    }
    String site = scene.siteOf(pose.site());
    int serial;
    if (before != null && before.site().equals(site)) {
      serial = before.serial();
    } else if (before != null || bodies.size() < MOST_BODIES) {
      bodies.remove(pose.body());
      serial = ++lastSerial;
    } else {
      return;
    }
    boolean scattered =
        before != null
            && (before.scattered() || !before.arrival().partition().equals(arrival.partition()));
    Transform placed = scene.place(pose.site(), pose.transform());
    Vector3 velocity =
        before == null || before.serial() != serial
            ? Vector3.ZERO
            : velocity(before, placed, pose.time());
    bodies.put(
        pose.body(),
        new Body(
            serial, pose.body(), site, model, placed, pose.time(), velocity, arrival, scattered));
  }

  private static Vector3 velocity(Body before, Transform now, long time) {
    long interval = time - before.time();
    if (interval <= 0 || interval > before.model().maxGap()) {
      return Vector3.ZERO;
    }
    Vector3 ofStep =
        now.position().minus(before.pose().position()).times(1 / Json.seconds(interval));
    double kept = Math.exp(-Json.seconds(interval) / VELOCITY_MEMORY_SECONDS);
    return before.velocity().times(kept).plus(ofStep.times(1 - kept));
  }

  /** Forgets the bodies that are long gone, and when the map is full, all that are silent. */
  synchronized void tidy(long now) {
    boolean full = bodies.size() == MOST_BODIES;
    bodies
        .values()
        .removeIf(
            body -> body.isSilent(full ? now : now - LINGER_MILLIS - body.model().hold() / 1_000));
  }

  synchronized @Nullable Body find(String id) {
    return bodies.get(id);
  }

  /** In the order of their serials. */
  List<Body> on(String site) {
    return all().stream().filter(body -> body.site().equals(site)).toList();
  }

  /** The bodies whose ids contain a text, the closest match first. */
  List<Body> search(String part, int most) {
    return all().stream()
        .filter(body -> body.id().toLowerCase(Locale.ROOT).contains(part.toLowerCase(Locale.ROOT)))
        .sorted(
            Comparator.comparing((Body body) -> !body.id().equals(part))
                .thenComparingInt(body -> body.id().length())
                .thenComparing(Body::id))
        .limit(most)
        .toList();
  }

  /** How many bodies pass a test, on each site that has any on its map. */
  Map<String, Integer> countBySite(Predicate<Body> counted) {
    Map<String, Integer> counts = new TreeMap<>();
    all().forEach(body -> counts.merge(body.site(), counted.test(body) ? 1 : 0, Integer::sum));
    return counts;
  }

  private synchronized List<Body> all() {
    return List.copyOf(bodies.values());
  }
}
