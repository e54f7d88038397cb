package io.nearmiss.job.live;

import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.core.stage.FlowSettings;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.decode.JsonPoseOptions;
import io.nearmiss.formats.options.SceneOptions;
import io.nearmiss.job.flow.Topology;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.KafkaOptions;
import io.nearmiss.job.kafka.MaxAheadOption;
import io.nearmiss.job.live.LiveSettings.EventFormat;
import io.nearmiss.job.live.LiveSettings.Start;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that {@code nearmiss run} and the job's jar share. */
public final class LiveOptions {
  private static final Duration LONGEST_LATENESS = Duration.ofHours(1);
  private static final Duration SHORTEST_CHECKPOINT_INTERVAL = Duration.ofMillis(10);

  @Mixin private KafkaOptions kafka = new KafkaOptions();
  @Mixin private SceneOptions scene = new SceneOptions();
  @Mixin private JsonPoseOptions json = new JsonPoseOptions();

  @Option(
      names = "--parallelism",
      paramLabel = "N",
      description = "How many instances of each stage run. Default: 1, or the cluster's setting.")
  private @Nullable Integer parallelism;

  @Option(
      names = "--cell-size",
      paramLabel = "METRES",
      description =
          "The side of the grid's cells. It changes speed, not events, but a restart with another"
              + " ends open encounters. Default: from the scene.")
  private @Nullable Double cellSize;

  @Option(
      names = "--lateness",
      paramLabel = "DURATION",
      description =
          "How far behind the rest of the fleet a pose may arrive. LOST, and whatever else rests on"
              + " silence, waits this long. Default: 3s.")
  private Duration lateness = Duration.ofSeconds(3);

  @Option(
      names = "--reorder",
      paramLabel = "DURATION",
      description =
          "How long each pose waits for older ones of its body, for producers that set no key."
              + " It delays every event. Default: 0.")
  private Duration reorder = Duration.ZERO;

  @Mixin private MaxAheadOption maxAhead = new MaxAheadOption();

  @Option(
      names = "--start",
      paramLabel = "PLACE",
      description = "Where to read from with no saved state: earliest (the default) or latest.")
  private Start start = Start.EARLIEST;

  @Option(
      names = "--event-format",
      paramLabel = "FORMAT",
      description = "How events, status and rejections are written: avro (the default) or json.")
  private EventFormat eventFormat = EventFormat.AVRO;

  @Option(
      names = "--exactly-once",
      description =
          "Write events in transactions: none is repeated, but each waits for a checkpoint.")
  private boolean exactlyOnce;

  @Option(
      names = "--checkpoint-interval",
      paramLabel = "DURATION",
      description = "The time between checkpoints. Default: 10s, or 1s with --exactly-once.")
  private @Nullable Duration checkpointInterval;

  @Option(
      names = "--from-savepoint",
      paramLabel = "PATH",
      description = "Start from this savepoint or checkpoint.")
  private @Nullable String savepoint;

  @Option(
      names = "--trust-offsets",
      description =
          "Resume from state that was saved from another Kafka cluster, or before a pose topic was"
              + " made anew. Only for a copy whose records have the same offsets.")
  private boolean trustOffsets;

  /** Checks the options and the scene, and then that Kafka answers. */
  public LiveSettings settings() {
    FlowSettings flow = checkedFlow();
    return settings(kafka.connect(), flow);
  }

  /** Checks the options and the scene, and talks to nobody. */
  public FlowSettings checkedFlow() {
    SceneSource source = scene.source();
    requireSoundValues();
    return flow(source);
  }

  public KafkaOptions kafka() {
    return kafka;
  }

  public SceneOptions scene() {
    return scene;
  }

  public @Nullable String savepoint() {
    return savepoint;
  }

  /** The savepoint, for a job in this process. */
  public @Nullable Path localSavepoint() {
    return savepoint == null ? null : Path.of(savepoint.replaceFirst("^file:", ""));
  }

  boolean exposesSecret() {
    return kafka.exposesSecret();
  }

  LiveSettings settings(KafkaConnection connection, SceneSource source) {
    return settings(connection, flow(source));
  }

  private FlowSettings flow(SceneSource source) {
    // A pose that --reorder would still wait for must not be late.
    Duration allowed = lateness.compareTo(reorder) >= 0 ? lateness : reorder;
    return new FlowSettings(source.parse(), cellSize, reorder, allowed);
  }

  public LiveSettings settings(KafkaConnection connection, FlowSettings flow) {
    return new LiveSettings(
        connection,
        flow,
        json,
        maxAhead.value(),
        start,
        trustOffsets,
        eventFormat,
        exactlyOnce,
        checkpointInterval,
        parallelism);
  }

  private void requireSoundValues() {
    if (parallelism != null && (parallelism < 1 || parallelism > Topology.MAX_PARALLELISM)) {
      throw new UnusableInputException(
          "--parallelism must be from 1 to " + Topology.MAX_PARALLELISM + ", not " + parallelism);
    }
    if (lateness.compareTo(LONGEST_LATENESS) > 0 || reorder.compareTo(LONGEST_LATENESS) > 0) {
      throw new UnusableInputException("--lateness and --reorder must each be at most 1h");
    }
    if (checkpointInterval != null
        && checkpointInterval.compareTo(SHORTEST_CHECKPOINT_INTERVAL) < 0) {
      throw new UnusableInputException("--checkpoint-interval must be at least 10ms");
    }
  }
}
