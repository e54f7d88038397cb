package io.nearmiss.app.live;

import io.nearmiss.app.cli.Main;
import io.nearmiss.app.output.EventFiles;
import io.nearmiss.app.record.PoseJournal;
import io.nearmiss.app.simulate.Scenario;
import io.nearmiss.app.simulate.Simulation;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Pose;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;

/**
 * A recording with old times, and the events that {@code replay} gives for it.
 *
 * @param scene the scene's file
 * @param file the poses, as an Avro file
 * @param poses in time order
 * @param events in the order of {@link #distinct}
 */
public record Shift(Path scene, Path file, List<Pose> poses, List<Event> events) {
  public static final Instant START = Instant.parse("2024-05-01T08:00:00Z");
  private static Shift warehouse;

  /** A seeded minute in the simulated warehouse, at 10 Hz, with its {@link #closing} poses. */
  public static synchronized Shift warehouse() {
    if (warehouse == null) {
      Simulation simulation =
          Simulation.of(
              Scenario.WAREHOUSE,
              Scenario.WAREHOUSE.defaultBodies(),
              10,
              7,
              START.toEpochMilli() * 1_000);
      Instant end = START.plusSeconds(60);
      List<Pose> poses =
          Stream.generate(simulation::next).takeWhile(p -> p.getTime().isBefore(end)).toList();
      warehouse = of(simulation.scene().text(), withClosing(poses));
    }
    return warehouse;
  }

  /** Writes the scene and the poses to files that last as long as the JVM, and replays them. */
  public static Shift of(String sceneText, List<Pose> poses) {
    try {
      Path folder = Files.createTempDirectory("nearmiss-shift");
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> FileUtils.deleteDirectoryQuietly(folder.toFile())));
      Path scene = Files.writeString(folder.resolve("scene.yaml"), sceneText);
      Path file = folder.resolve("poses.avro");
      try (PoseJournal journal = new PoseJournal(file)) {
        poses.forEach(journal::append);
      }
      return new Shift(scene, file, poses, replay(file, scene));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static List<Event> replay(Path recording, Path scene) {
    Path out = recording.resolveSibling("replayed.avro");
    StringWriter said = new StringWriter();
    PrintWriter sink = new PrintWriter(said);
    String[] arguments = {"replay", "" + recording, "--scene", "" + scene, "--out", "" + out};
    if (Main.run(sink, sink, arguments) != 0) {
      throw new IllegalStateException(said.toString());
    }
    List<Event> events = new ArrayList<>();
    EventFiles.read(out, events::add);
    return distinct(events);
  }

  /** These poses, and then their {@link #closing} ones. */
  public static List<Pose> withClosing(List<Pose> poses) {
    return Stream.concat(poses.stream(), closing(poses).stream()).toList();
  }

  /**
   * Two bodies, each on a site of its own, ten minutes after the last pose. They move a live job's
   * event time past every hold, as the end of its input does for a replay, and cause no event.
   */
  public static List<Pose> closing(List<Pose> poses) {
    Pose last = poses.stream().max(Comparator.comparing(Pose::getTime)).orElseThrow();
    Instant later = last.getTime().plus(Duration.ofMinutes(10));
    return poses.stream()
        .map(Pose::getBody)
        .distinct()
        .limit(2)
        .map(body -> new Pose(later, body, 1e6, 1e6, 0.0, 0.0, 0.0, 0.0, 1.0, body, "", ""))
        .toList();
  }

  /** Each different event once, in one order, so that two runs' can be compared whole. */
  public static List<Event> distinct(Collection<Event> events) {
    return events.stream()
        .distinct()
        .sorted(
            Comparator.comparing(Event::getTime)
                .thenComparing(Event::getEncounter)
                .thenComparing(Event::getSeq))
        .toList();
  }

  /** The poses from one offset after {@link #START} up to another. */
  public List<Pose> between(Duration from, Duration to) {
    return poses.stream()
        .filter(
            p -> !p.getTime().isBefore(START.plus(from)) && p.getTime().isBefore(START.plus(to)))
        .toList();
  }

  /** The poses from an offset after {@link #START} on, the closing ones included. */
  public List<Pose> from(Duration from) {
    return between(from, Duration.ofDays(365));
  }
}
