package io.nearmiss.benchmarks.pipeline;

import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.TopicReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** {@code nearmiss broker} in a process of its own, with the topics made. */
record Broker(Child process, KafkaConnection kafka) implements AutoCloseable {
  private static final int ATTEMPTS = 6;
  private static final Duration START_TIMEOUT = Duration.ofMinutes(2);

  static Broker start(Path scratch) throws IOException {
    int port = Child.freePort();
    Child process =
        Child.nearmiss("1g", "broker", "--port", port, "--data", scratch.resolve("kafka"));
    for (int attempt = 1; ; attempt++) {
      try {
        KafkaConnection kafka = KafkaConnection.to("127.0.0.1:" + port);
        kafka.createTopics();
        return new Broker(process, kafka);
      } catch (UnusableInputException notYet) {
        if (attempt == ATTEMPTS) {
          process.close();
          throw notYet;
        }
      }
    }
  }

  /** Starts {@code nearmiss run} on this broker, and waits for its first heartbeat. */
  Child monitor(String heap, Path scene, Path scratch) throws IOException {
    Path state = scratch.resolve("state");
    Child monitor =
        Child.nearmiss(
            heap, "run", "--kafka", kafka.bootstrap(), "--scene", scene, "--state", state);
    try (TopicReader status = new TopicReader(kafka, List.of(kafka.topics().status()), true)) {
      if (status.poll(START_TIMEOUT).isEmpty()) {
        monitor.close();
        throw new IllegalStateException("the monitor did not start");
      }
    }
    return monitor;
  }

  @Override
  public void close() {
    process.close();
  }
}
