package io.nearmiss.app.monitor;

import io.nearmiss.job.kafka.KafkaConnection;
import java.time.Duration;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.KafkaFuture;

/** Notices a broker's absence, which Kafka's clients sit out in silence. It never waits. */
final class BrokerWatch implements AutoCloseable {
  private static final int TIMEOUT_MILLIS = 8_000;

  private final String bootstrap;
  private final Admin admin;
  private KafkaFuture<String> answer;
  private boolean away;

  BrokerWatch(KafkaConnection kafka) {
    bootstrap = kafka.bootstrap();
    admin = kafka.newAdmin();
    answer = ask(admin);
  }

  /** What the last finished probe found. Each call starts the next, if none is under way. */
  Optional<String> trouble() {
    if (answer.isDone()) {
      away = answer.isCompletedExceptionally();
      answer = ask(admin);
    }
    return away
        ? Optional.of("Kafka at " + bootstrap + " does not answer, so nothing is being watched")
        : Optional.empty();
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }

  private static KafkaFuture<String> ask(Admin admin) {
    return admin
        .describeCluster(new DescribeClusterOptions().timeoutMs(TIMEOUT_MILLIS))
        .clusterId();
  }
}
