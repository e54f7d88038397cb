package io.nearmiss.app.dashboard;

import io.nearmiss.core.scene.Scene;
import io.nearmiss.formats.decode.JsonPoseOptions;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.PoseDecoder;
import java.time.Duration;

/** The pose topics, and how to read them as the monitor does. */
public record PoseTopics(
    KafkaConnection kafka, Scene scene, JsonPoseOptions json, Duration maxAhead) {

  /** As a monitor with no pose options reads them. */
  public static PoseTopics of(KafkaConnection kafka, Scene scene) {
    return new PoseTopics(kafka, scene, new JsonPoseOptions(), PoseDecoder.DEFAULT_MAX_AHEAD);
  }

  PoseTopics with(Scene changed) {
    return new PoseTopics(kafka, changed, json, maxAhead);
  }

  PoseDecoder newDecoder() {
    return new PoseDecoder(kafka, json, scene, maxAhead);
  }
}
