package io.nearmiss.app.live;

import io.nearmiss.app.broker.EmbeddedBroker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.flink.util.FileUtils;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.kafka.KafkaContainer;

/**
 * The one real Kafka that the tests of a JVM share: the official image where Docker is present,
 * else the embedded broker. {@code -Dnearmiss.kafka=docker} or {@code embedded} insists on one.
 */
public final class SuiteKafka {
  private static final String IMAGE = "apache/kafka:4.2.2";
  private static String bootstrap;

  private SuiteKafka() {}

  public static synchronized String bootstrap() {
    if (bootstrap == null) {
      String choice = System.getProperty("nearmiss.kafka", "auto");
      boolean docker = choice.equals("docker") || (choice.equals("auto") && hasDocker());
      bootstrap = docker ? startContainer() : startEmbedded();
    }
    return bootstrap;
  }

  /** Testcontainers is asked only where there is a sign of Docker, since its search is slow. */
  private static boolean hasDocker() {
    boolean sign =
        System.getenv("DOCKER_HOST") != null
            || Files.exists(Path.of("/var/run/docker.sock"))
            || Files.exists(Path.of(System.getProperty("user.home"), ".docker/run/docker.sock"));
    return sign && DockerClientFactory.instance().isDockerAvailable();
  }

  /** Testcontainers removes it when the JVM ends. */
  private static String startContainer() {
    KafkaContainer container = new KafkaContainer(IMAGE);
    // Its start-up script is now and then run while it is still being copied in.
    container.withStartupAttempts(3);
    container.start();
    return container.getBootstrapServers();
  }

  private static String startEmbedded() {
    try {
      Path data = Files.createTempDirectory("nearmiss-kafka");
      EmbeddedBroker broker =
          EmbeddedBroker.start(
              0,
              data,
              Map.of("transaction.abort.timed.out.transaction.cleanup.interval.ms", "500"));
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(
                  () -> {
                    broker.close();
                    FileUtils.deleteDirectoryQuietly(data.toFile());
                  }));
      return broker.bootstrap();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
