package io.nearmiss.app.dashboard;

import io.nearmiss.app.dashboard.Fleet.Body;
import io.nearmiss.app.incident.Forecast;
import io.nearmiss.app.incident.Incident;
import io.nearmiss.core.scene.Obstacle;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.geometry.Proximity;
import io.nearmiss.geometry.Separation;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.TransformedShape;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.geometry.Workspace;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pictures of one site, for frames.js. A frame is the length of a JSON head, the head, and for each
 * body, big-endian: its serial (4 bytes), its offset from the head's origin (3 floats), its
 * quaternion (4 shorts), its model (2 bytes) and its flags (2 bytes). Thread-safe.
 */
final class MapFrames {
  static final int BODY_BYTES = 28;
  private static final int MOST_LINKS = 2_000;
  private static final int SILENT = 1;
  private static final int UNWATCHED = 2;

  /**
   * The part of a frame that is JSON.
   *
   * @param origin keeps floats precise on sites whose coordinates are large, such as UTM
   * @param ids of the bodies that the browser has not seen yet, in order
   */
  private record Head(String instance, List<Double> origin, List<String> ids, List<Link> links) {}

  /**
   * An open encounter or warning, between the closest points of the pair as they are drawn.
   *
   * @param outcome stays after the pair parts, since contact may be briefer than a frame
   */
  private record Link(
      String encounter,
      String a,
      String b,
      String outcome,
      double distance,
      List<Double> pointA,
      List<Double> pointB,
      @Nullable Foresight foresight) {}

  /**
   * What a warning foresees.
   *
   * @param countdown seconds from the pair's newest pose to the moment foreseen
   * @param paths for each body, where it is and where its velocity takes it by then
   */
  private record Foresight(List<Double> place, double countdown, List<List<List<Double>>> paths) {}

  private final String instance;
  private final Fleet fleet;
  private final EncounterLog encounters;
  private final BodyStatuses statuses;
  private final Map<String, Obstacle> obstacles;
  private final Workspace workspace = new Workspace();
  private final Separation separation = new Separation();

  MapFrames(Scene scene, DashboardState state) {
    this.instance = state.instance;
    this.fleet = state.fleet;
    this.encounters = state.encounters;
    this.statuses = state.bodyStatuses;
    this.obstacles =
        scene.obstacles().stream().collect(Collectors.toMap(Obstacle::id, Function.identity()));
  }

  /** A frame for a browser that has the ids of the site's bodies up to the serial {@code known}. */
  byte[] of(String site, int known, long now) {
    List<Body> bodies = fleet.on(site);
    Vector3 origin = originOf(bodies);
    List<String> ids = bodies.stream().filter(body -> body.serial() > known).map(Body::id).toList();
    byte[] head = Json.of(new Head(instance, Json.point(origin), ids, linksOn(site)));
    ByteBuffer frame =
        ByteBuffer.allocate(Integer.BYTES + head.length + bodies.size() * BODY_BYTES);
    frame.putInt(head.length).put(head);
    for (Body body : bodies) {
      Transform pose = body.pose();
      int flags =
          (body.isSilent(now) ? SILENT : 0) | (statuses.isWatched(body.id()) ? 0 : UNWATCHED);
      frame
          .putInt(body.serial())
          .putFloat((float) (pose.x() - origin.x()))
          .putFloat((float) (pose.y() - origin.y()))
          .putFloat((float) (pose.z() - origin.z()))
          .putShort(fraction(pose.qx()))
          .putShort(fraction(pose.qy()))
          .putShort(fraction(pose.qz()))
          .putShort(fraction(pose.qw()))
          .putShort((short) body.model().index())
          .putShort((short) flags);
    }
    return frame.array();
  }

  private synchronized List<Link> linksOn(String site) {
    return encounters.open().stream()
        .map(KnownEncounter::incident)
        .filter(incident -> incident.site().equals(site))
        .sorted(Comparator.comparing(Incident::outcome).reversed())
        .limit(MOST_LINKS)
        .map(this::link)
        .toList();
  }

  private Link link(Incident incident) {
    TransformedShape a = shapeOf(incident.a(), incident.b(), incident.site());
    TransformedShape b = shapeOf(incident.b(), incident.a(), incident.site());
    boolean drawn = a != null && b != null;
    double distance =
        a != null && b != null
            ? Proximity.signedDistance(a, b, separation, workspace)
            : incident.last().distance();
    return new Link(
        incident.id(),
        incident.a(),
        incident.b(),
        incident.outcome().key(),
        Json.metres(distance),
        Json.point(drawn ? separation.pointA() : incident.closest().point()),
        Json.point(drawn ? separation.pointB() : incident.closest().point()),
        foresight(incident));
  }

  private @Nullable Foresight foresight(Incident incident) {
    Forecast forecast = incident.forecast();
    if (forecast == null || forecast.place() == null || forecast.timeToContact() == null) {
      return null;
    }
    List<Body> pair =
        Stream.of(incident.a(), incident.b()).map(fleet::find).filter(Objects::nonNull).toList();
    long now = pair.stream().mapToLong(Body::time).reduce(incident.start(), Math::max);
    double countdown = Math.max(0, forecast.timeToContact() - Json.seconds(now - incident.start()));
    return new Foresight(
        Json.point(forecast.place()),
        countdown,
        pair.stream()
            .map(
                body ->
                    List.of(
                        Json.point(body.pose().position()),
                        Json.point(body.pose().position().plus(body.velocity().times(countdown)))))
            .toList());
  }

  private @Nullable TransformedShape shapeOf(String id, String otherId, String site) {
    Obstacle obstacle = obstacles.get(id);
    Body body = fleet.find(obstacle == null ? id : otherId);
    if (body == null || !body.site().equals(site)) {
      return null;
    }
    Shape shape = body.model().shape();
    return obstacle == null
        ? new TransformedShape(shape, body.pose())
        : new TransformedShape(
            obstacle.volume().near(shape, body.pose()), obstacle.volume().placement());
  }

  private static Vector3 originOf(List<Body> bodies) {
    Vector3 first = bodies.isEmpty() ? Vector3.ZERO : bodies.get(0).pose().position();
    return new Vector3(Math.rint(first.x()), Math.rint(first.y()), Math.rint(first.z()));
  }

  private static short fraction(double component) {
    return (short) Math.round(component * Short.MAX_VALUE);
  }
}
