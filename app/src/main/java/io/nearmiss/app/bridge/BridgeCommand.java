package io.nearmiss.app.bridge;

import io.nearmiss.app.command.ExitStatus;
import io.nearmiss.app.command.OriginOption;
import io.nearmiss.app.host.StopSignal;
import io.nearmiss.core.scene.GeoOrigin;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.decode.JsonPoseOptions;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.KafkaOptions;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "bridge",
    description = "Carries live poses from MQTT or MAVLink into the pose topic.",
    footer = {
      "",
      "Examples:",
      "  nearmiss bridge --mqtt mqtt://localhost:1883 --subscribe 'uagv/v2/#'",
      "  nearmiss bridge --mavlink 0.0.0.0:14550 --scene scene.yaml"
    })
public final class BridgeCommand implements Callable<Integer> {
  private static final Duration BETWEEN_CHECKS = Duration.ofMillis(200);

  @Spec private CommandSpec spec;
  @Mixin private BridgeOptions feeds;
  @Mixin private OriginOption scene;
  @Mixin private JsonPoseOptions json;
  @Mixin private KafkaOptions kafka;

  @Override
  public Integer call() {
    GeoOrigin origin = scene.origin();
    feeds.check(origin);
    if (!feeds.isGiven()) {
      throw new UnusableInputException("give a feed: --mqtt with --subscribe, or --mavlink");
    }
    KafkaConnection connection = kafka.connect();
    try (StopSignal stop = new StopSignal();
        Bridge bridge =
            Bridge.start(feeds, connection, json, origin, spec.commandLine().getErr())) {
      while (!stop.await(BETWEEN_CHECKS)) {
        bridge.check();
      }
    }
    return ExitStatus.DONE;
  }
}
