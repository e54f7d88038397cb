package io.nearmiss.core.stage;

import static io.nearmiss.core.stage.Poses.at;
import static io.nearmiss.core.stage.Poses.scene;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.util.AffineTransformation;

/** Events against prisms, maps and fences, held against plane geometry on their whole outlines. */
class SitesTest {
  private static final GeometryFactory PLANE = new GeometryFactory();
  private static final double MARGIN = 0.5;
  private static final double HYSTERESIS = 0.1;
  private static final double TOLERANCE = 1e-3;
  private static final int STEPS = 40;
  private static final int SAMPLES_A_STEP = 20;

  private static final String CART =
      """
      models:
        cart: {match: "*", margin: 0.5, shape: {type: box, size: [1.2, 0.6, 1], position: [0, 0, 0.5]}}
      """;
  private static final String BALL =
      "models: {ball: {match: '*', margin: 1, shape: {type: sphere, radius: 0.5}}}\n";
  private static final String FIELD =
      BALL
          + """
      obstacles:
        field: {keep_in: true, shape: {type: prism, outline: [[-10, -10], [10, -10], [10, 10], [-10, 10]], top: 20}}
      """;

  /** An obstacle's entry in a scene, and what its outline encloses. */
  private record Site(String yaml, Geometry enclosed) {}

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"prism", "prism, keep_in", "map", "map, keep_in"})
  void everyMomentIsInAnEncounterExactlyIfItIsNear(String kind) throws IOException {
    boolean fence = kind.endsWith("keep_in");
    Map<EventType, Integer> seen = new EnumMap<>(EventType.class);
    for (int seed = 0; seed < Integer.getInteger("seeds", 4); seed++) {
      Random random = new Random(seed);
      Site site = kind.startsWith("map") ? map(random, fence) : star(random);
      String yaml =
          CART
              + "rules: [{between: [cart, '*'], warn: 1s}]\nobstacles: {o: {keep_in: "
              + fence
              + ", "
              + site.yaml()
              + "}}";
      Scene scene = new SceneSource(folder.resolve("scene.yaml").toString(), yaml, null).parse();
      Geometry filled =
          fence
              ? PLANE.toGeometry(new Envelope(-1e3, 1e3, -1e3, 1e3)).difference(site.enclosed())
              : site.enclosed();
      double[][] path = wander(random);
      List<Event> events = run(scene, path, 1 + 9 * random.nextDouble(), random);
      assertThat(events)
          .as("with no restores, in other cells")
          .isEqualTo(run(scene, path, 50, null));
      events.forEach(event -> seen.merge(event.getType(), 1, Integer::sum));
      compare(events, path, filled, fence ? EventType.BREACH : EventType.COLLISION, "seed " + seed);
    }
    assertThat(seen.get(fence ? EventType.BREACH : EventType.COLLISION)).isGreaterThan(10);
    assertThat(seen.get(EventType.ENDED)).isGreaterThan(10);
    assertThat(seen)
        .containsKey(EventType.WARNING)
        .doesNotContainKey(fence ? EventType.COLLISION : EventType.BREACH);
  }

  @Test
  void drivingAlongAWallOfManyPiecesIsOneEncounter() {
    String teeth =
        IntStream.rangeClosed(0, 200)
            .mapToObj(i -> "[%s, %s]".formatted(i / 2.0, i % 2 * 0.05))
            .collect(Collectors.joining(", "));
    Scene scene =
        scene(
            BALL
                + "obstacles: {wall: {shape: {type: prism, top: 3, outline: ["
                + teeth
                + ", [100, -1], [0, -1]]}}}");
    ReceivedPose[] poses =
        IntStream.rangeClosed(-5, 105)
            .mapToObj(i -> at(i + 5, "a", i, 1))
            .toArray(ReceivedPose[]::new);
    assertThat(PlainStages.eventsOf(scene, poses))
        .extracting(Event::getType)
        .containsExactly(EventType.NEAR_MISS, EventType.ENDED);
  }

  @Test
  void aBodyIsInBreachHoweverFarOutItGoes() {
    ReceivedPose[] poses =
        IntStream.rangeClosed(0, 200)
            .mapToObj(i -> at(i, "a", 50 * Math.min(i, 200 - i), 0))
            .toArray(ReceivedPose[]::new);
    List<Event> events = PlainStages.eventsOf(scene(FIELD), poses);
    assertThat(events)
        .extracting(Event::getType)
        .containsExactly(
            EventType.NEAR_MISS, EventType.BREACH, EventType.SEPARATED, EventType.ENDED);
    assertThat(seconds(events.get(1))).isCloseTo(9.5 / 50, within(1e-5));
    assertThat(seconds(events.get(2))).isCloseTo(200 - 9.4 / 50, within(1e-5));
    Event ended = events.get(3);
    assertThat(ended.getBreached()).isTrue();
    assertThat(ended.getCollided()).isFalse();
    assertThat(ended.getMinDistance()).isCloseTo(-4990.5, within(1e-3));
  }

  @ParameterizedTest
  @CsvSource({
    "top: 20, 9000, 0, true",
    "top: 20, 0, 500, true",
    "top: 20, 0, -500, false",
    "'top: 20, bottom: -5', 0, -500, true"
  })
  void aBodyThatIsFirstSeenOutsideIsInBreach(String heights, double x, double z, boolean breach) {
    List<Event> events =
        PlainStages.eventsOf(
            scene(FIELD.replace("top: 20", heights)), pose(0, x, 0, z, 0), pose(1, x, 0, z, 0));
    assertThat(events.stream().anyMatch(event -> event.getType() == EventType.BREACH))
        .isEqualTo(breach);
  }

  @Test
  void aZonesNotchIsNotInIt() {
    Scene scene =
        scene(
            BALL
                + """
        zones:
          dock: {shape: {type: prism, outline: [[0, 0], [9, 0], [9, 3], [3, 3], [3, 9], [0, 9]], top: 2}}
        rules: [{between: [ball, ball], in: dock, ignore: true}]
        """);
    assertThat(PlainStages.eventsOf(scene, at(0, "a", 6, 1), at(0, "b", 6, 2))).isEmpty();
    assertThat(PlainStages.eventsOf(scene, at(0, "a", 6, 4), at(0, "b", 6, 5))).isNotEmpty();
  }

  private static void compare(
      List<Event> events, double[][] path, Geometry filled, EventType contact, String seed) {
    for (int sample = 0; sample < STEPS * SAMPLES_A_STEP; sample++) {
      double time = (sample + 0.5) / SAMPLES_A_STEP;
      Geometry cart = cart(path, time);
      double distance = filled.distance(cart);
      String place = seed + " at " + time + " s";
      boolean near = isOpen(events, EventType.NEAR_MISS, EventType.ENDED, time);
      assertThat(near ? distance < MARGIN + HYSTERESIS + TOLERANCE : distance > MARGIN - TOLERANCE)
          .as(place)
          .isTrue();
      boolean touching = isOpen(events, contact, EventType.SEPARATED, time);
      assertThat(
              touching
                  ? distance < HYSTERESIS + TOLERANCE
                  : distance > 0 || !filled.intersects(cart.buffer(-TOLERANCE)))
          .as(place)
          .isTrue();
      boolean warned = isOpen(events, EventType.WARNING, EventType.CLEARED, time);
      assertThat(
              warned
                  ? filled.distance(projected(path, time, 1.5)) < HYSTERESIS + TOLERANCE
                  : !filled.intersects(projected(path, time, 1).buffer(-TOLERANCE)))
          .as(place)
          .isTrue();
    }
    for (Event event : events) {
      if (event.getDistance() > 0) {
        assertThat(event.getDistance())
            .as("%s: %s", seed, event)
            .isCloseTo(filled.distance(cart(path, seconds(event))), within(1e-4));
      }
    }
  }

  private static boolean isOpen(
      List<Event> events, EventType opens, EventType closes, double time) {
    return events.stream()
            .filter(event -> seconds(event) <= time)
            .mapToInt(event -> event.getType() == opens ? 1 : event.getType() == closes ? -1 : 0)
            .sum()
        > 0;
  }

  private static double seconds(Event event) {
    return Micros.of(event.getTime()) / 1e6;
  }

  private static Geometry cart(double[][] path, double time) {
    int step = Math.min(STEPS - 1, (int) time);
    double[] at = new double[3];
    Arrays.setAll(at, i -> path[step][i] + (time - step) * (path[step + 1][i] - path[step][i]));
    return AffineTransformation.rotationInstance(at[2])
        .translate(at[0], at[1])
        .transform(PLANE.toGeometry(new Envelope(-0.6, 0.6, -0.3, 0.3)));
  }

  private static Geometry projected(double[][] path, double time, double ahead) {
    double[] from = path[(int) time];
    double[] to = path[(int) time + 1];
    Geometry now = cart(path, time);
    Geometry later =
        AffineTransformation.translationInstance(
                ahead * (to[0] - from[0]), ahead * (to[1] - from[1]))
            .transform(now);
    return PLANE.createGeometryCollection(new Geometry[] {now, later}).convexHull();
  }

  /** An x, y and yaw for each second, with steps from a crawl to right across the site. */
  private static double[][] wander(Random random) {
    double[][] path = new double[STEPS + 1][];
    path[0] = new double[3];
    for (int i = 1; i <= STEPS; i++) {
      double share = Math.pow(random.nextDouble(), 2);
      double[] last = path[i - 1];
      path[i] =
          new double[] {
            last[0] + share * (random.nextDouble(-20, 20) - last[0]),
            last[1] + share * (random.nextDouble(-20, 20) - last[1]),
            last[2] + random.nextDouble(-2, 2)
          };
    }
    return path;
  }

  private static List<Event> run(Scene scene, double[][] path, double cellSize, Random disorder) {
    PlainStages stages = new PlainStages(scene, cellSize, disorder);
    for (int i = 0; i < path.length; i++) {
      stages.accept(pose(i, path[i][0], path[i][1], 0, path[i][2]));
      if (disorder != null && disorder.nextInt(8) == 0) {
        stages.advance(Poses.micros(i));
        stages.checkpointAndRestore();
      }
    }
    return stages.finish();
  }

  private static ReceivedPose pose(double seconds, double x, double y, double z, double yaw) {
    return new ReceivedPose(
        Poses.micros(seconds),
        "a",
        x,
        y,
        z,
        0,
        0,
        Math.sin(yaw / 2),
        Math.cos(yaw / 2),
        "",
        "",
        "",
        RecordSource.inFile("test", 1));
  }

  /** A spiky outline with a spiky hole, moved and turned. */
  private static Site star(Random random) {
    Coordinate[] outline = spikes(random, 10 + random.nextInt(120), 9, 16);
    Coordinate[] hole = spikes(random, 9, 2, 6);
    double yaw = random.nextDouble(-3, 3);
    return new Site(
        "shape: {type: prism, top: 50, position: [1, -2, 0], yaw: %s, outline: %s, holes: [%s]}"
            .formatted(yaw, yaml(outline), yaml(hole)),
        AffineTransformation.rotationInstance(yaw)
            .translate(1, -2)
            .transform(
                PLANE.createPolygon(
                    PLANE.createLinearRing(outline),
                    new LinearRing[] {PLANE.createLinearRing(hole)})));
  }

  private static Coordinate[] spikes(Random random, int corners, double least, double most) {
    Coordinate[] ring = new Coordinate[corners + 1];
    for (int i = 0; i < corners; i++) {
      double radius = random.nextDouble(least, most);
      double angle = 2 * Math.PI * i / corners;
      ring[i] = new Coordinate(radius * Math.cos(angle), radius * Math.sin(angle));
    }
    ring[corners] = ring[0];
    return ring;
  }

  private static String yaml(Coordinate[] ring) {
    return Stream.of(ring).map(point -> List.of(point.x, point.y)).toList().toString();
  }

  /** A map of scattered cells, or for a fence of nearly all of them. */
  private Site map(Random random, boolean fence) throws IOException {
    StringBuilder image = new StringBuilder("P2 20 16 255\n");
    List<Geometry> cells = new ArrayList<>();
    for (int row = 15; row >= 0; row--) {
      for (int column = 0; column < 20; column++) {
        boolean occupied = random.nextInt(12) == 0 != fence;
        image.append(occupied ? "0 " : "254 ");
        if (occupied) {
          cells.add(
              PLANE.toGeometry(
                  new Envelope(1.5 * column, 1.5 * column + 1.5, 1.5 * row, 1.5 * row + 1.5)));
        }
      }
    }
    Files.writeString(folder.resolve("map.pgm"), image);
    Files.writeString(
        folder.resolve("map.yaml"), "{image: map.pgm, resolution: 1.5, origin: [-12, -15, 0.2]}");
    return new Site(
        "ros_map: map.yaml, top: 50",
        AffineTransformation.rotationInstance(0.2)
            .translate(-12, -15)
            .transform(PLANE.buildGeometry(cells).union()));
  }
}
