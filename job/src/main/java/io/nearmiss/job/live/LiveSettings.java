package io.nearmiss.job.live;

import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.core.stage.FlowSettings;
import io.nearmiss.formats.decode.JsonPoseOptions;
import io.nearmiss.job.kafka.KafkaConnection;
import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Everything that shapes the live job. {@link LiveOptions} describes each part.
 *
 * @param checkpointInterval null leaves it to the cluster's configuration, or else to the default
 * @param parallelism likewise
 */
public record LiveSettings(
    KafkaConnection kafka,
    FlowSettings flow,
    JsonPoseOptions json,
    Duration maxAhead,
    Start start,
    boolean trustOffsets,
    EventFormat eventFormat,
    boolean exactlyOnce,
    @Nullable Duration checkpointInterval,
    @Nullable Integer parallelism)
    implements Serializable {

  /** Where a job with no saved state starts to read. */
  public enum Start {
    EARLIEST,
    LATEST
  }

  /** How the outputs' values are written. */
  public enum EventFormat {
    AVRO,
    JSON
  }

  /** The settings of a command line that gives nothing else. */
  public static LiveSettings of(KafkaConnection kafka, SceneSource scene) {
    return new LiveOptions().settings(kafka, scene);
  }

  public LiveSettings withScene(Scene scene) {
    return new LiveSettings(
        kafka,
        new FlowSettings(scene, flow.cellSize(), flow.reorder(), flow.lateness()),
        json,
        maxAhead,
        start,
        trustOffsets,
        eventFormat,
        exactlyOnce,
        checkpointInterval,
        parallelism);
  }
}
