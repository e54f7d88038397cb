package io.nearmiss.benchmarks.pipeline;

import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.job.kafka.KafkaConnection;
import java.io.IOException;
import java.nio.file.Path;

/** {@code nearmiss broker} in a process of its own, with the topics made. */
record Broker(Child process, KafkaConnection kafka) implements AutoCloseable {
  private static final int ATTEMPTS = 6;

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

  @Override
  public void close() {
    process.close();
  }
}
