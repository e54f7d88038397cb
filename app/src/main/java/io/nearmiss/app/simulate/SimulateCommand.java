package io.nearmiss.app.simulate;

import static io.nearmiss.core.text.Counts.count;
import static java.util.Objects.requireNonNullElse;

import io.nearmiss.app.host.StopSignal;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.progress.Progress;
import io.nearmiss.formats.write.AtomicFile;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.KafkaOptions;
import io.nearmiss.job.kafka.PosePublisher;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "simulate",
    description = "Simulates a seeded fleet, into a CSV file or live into Kafka.",
    footer = {
      "",
      "Examples:",
      "  nearmiss simulate --out poses.csv --scene-out scene.yaml",
      "  nearmiss simulate --sensors --out poses.csv --scene-out scene.yaml --truth-out truth.csv",
      "  nearmiss simulate --scenario drones --bodies 240 --kafka localhost:9092"
    })
public final class SimulateCommand implements Callable<Integer> {
  /** Fixed, so that the same options always give the same file. */
  private static final Instant RECORDING_START = Instant.parse("2026-01-05T08:00:00Z");

  private static final Duration RECORDING_DURATION = Duration.ofMinutes(1);
  private static final Pattern OTHER_FORMATS = Pattern.compile("(?i)\\.(avro|jsonl?|mcap|gz)$");

  @Spec private CommandSpec spec;

  @Mixin private FleetOptions fleet;

  @Option(
      names = "--rate",
      paramLabel = "HZ",
      description = "Poses a second from each body. Default: 10.")
  private double rate = 10;

  @Option(
      names = "--duration",
      paramLabel = "DURATION",
      description = "How long to simulate. Default: 1m for a file, and until Ctrl-C for Kafka.")
  private @Nullable Duration duration;

  @Option(
      names = "--out",
      paramLabel = "FILE.csv",
      description = "Where to write the poses. Default: standard output, which - also names.")
  private @Nullable Path out;

  @Option(
      names = "--scene-out",
      paramLabel = "FILE.yaml",
      description =
          "Where to write the matching scene. With no --out or --kafka, writes only that.")
  private @Nullable Path sceneOut;

  @Option(
      names = "--truth-out",
      paramLabel = "FILE.csv",
      description = "Where to write the true poses, to compare with what --sensors report.")
  private @Nullable Path truthOut;

  @Mixin private KafkaOptions kafka;

  @Override
  public Integer call() throws IOException {
    checkOptions();
    if (kafka.isGiven()) {
      publish();
      return 0;
    }
    writeTruth(RECORDING_START, requireNonNullElse(duration, RECORDING_DURATION));
    Simulation simulation = simulation(RECORDING_START);
    if (out == null || out.toString().equals("-")) {
      writeScene(simulation);
      if (out != null || sceneOut == null) {
        writePoses(simulation, spec.commandLine().getOut());
      }
      return 0;
    }
    try (AtomicFile file = AtomicFile.create(out)) {
      writeScene(simulation);
      long poses = writePoses(simulation, file.writer());
      file.commit();
      err().printf("Wrote %s of %s to %s.%n", count(poses, "pose", "poses"), bodies(), out);
    }
    return 0;
  }

  private void checkOptions() {
    if (duration != null && duration.isZero()) {
      throw new UnusableInputException("--duration must be more than 0");
    }
    List<Path> files =
        Stream.of(out, sceneOut, truthOut)
            .filter(Objects::nonNull)
            .map(file -> file.toAbsolutePath().normalize())
            .toList();
    if (Set.copyOf(files).size() < files.size()) {
      throw new UnusableInputException(
          "two of --out, --scene-out and --truth-out name the same file");
    }
    if (out == null) {
      return;
    }
    if (kafka.isGiven()) {
      throw new UnusableInputException(
          "give --out or --kafka, not both; 'nearmiss record' saves a live run");
    }
    if (OTHER_FORMATS.matcher(out.toString()).find()) {
      throw new UnusableInputException(
          "--out: simulate writes only CSV, which " + out + " is not named for");
    }
  }

  private void publish() throws IOException {
    KafkaConnection connection = kafka.connect();
    connection.createTopics(connection.topics().poses());
    try (StopSignal stop = new StopSignal();
        PosePublisher publisher = connection.posePublisher()) {
      Simulation simulation = simulation(Instant.now());
      writeScene(simulation);
      err()
          .printf(
              "Publishing %s to %s at %s. Ctrl-C stops.%n",
              bodies(), connection.topics().poses().get(0), connection.bootstrap());
      LiveFeed.run(simulation, publisher::publish, duration, stop::isRequested);
      Duration played = Duration.between(simulation.start(), Instant.now());
      writeTruth(simulation.start(), played);
    }
  }

  private long writePoses(Simulation simulation, Writer writer) throws IOException {
    Duration length = requireNonNullElse(duration, RECORDING_DURATION);
    long expected = (long) (length.toMillis() / 1e3 * rate * fleet.bodies());
    try (Progress progress = new Progress("Simulating", expected, err())) {
      return PoseCsv.write(simulation, length, writer, progress::advance);
    }
  }

  private void writeTruth(Instant start, Duration length) throws IOException {
    if (truthOut != null) {
      try (AtomicFile file = AtomicFile.create(truthOut)) {
        PoseCsv.write(fleet.truth(rate, start), length, file.writer(), poses -> {});
        file.commit();
      }
    }
  }

  private void writeScene(Simulation simulation) throws IOException {
    if (sceneOut != null) {
      try (AtomicFile file = AtomicFile.create(sceneOut)) {
        file.writer().write(simulation.scene().text());
        file.commit();
      }
    }
  }

  private Simulation simulation(Instant start) {
    return fleet.simulation(rate, start);
  }

  private String bodies() {
    return count(fleet.bodies(), "body", "bodies");
  }

  private PrintWriter err() {
    return spec.commandLine().getErr();
  }
}
