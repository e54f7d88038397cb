package io.nearmiss.app.broker;

import io.nearmiss.app.host.FolderLock;
import io.nearmiss.app.host.Ports;
import io.nearmiss.core.text.UnusableInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** A real Apache Kafka of one node, in this process, listening on loopback alone. */
public final class EmbeddedBroker implements AutoCloseable {
  private static final String HOST = Ports.LOOPBACK;
  private static final int NODE = 1;

  private final FolderLock lock;
  private final KafkaRaftServer server;
  private final int port;

  private EmbeddedBroker(FolderLock lock, KafkaRaftServer server, int port) {
    this.lock = lock;
    this.server = server;
    this.port = port;
  }

  /**
   * Returns once the broker takes connections.
   *
   * @param port the port, or 0 for any free one
   * @param data where the topics are kept: a new or empty folder, or an earlier broker's
   */
  public static EmbeddedBroker start(int port, Path data) {
    return start(port, data, Map.of());
  }

  /**
   * As {@link #start(int, Path)}, with broker settings of one's own. The clients' listener is named
   * {@code CLIENT}.
   */
  public static EmbeddedBroker start(int port, Path data, Map<String, String> overrides) {
    FolderLock lock = FolderLock.acquire(data, "--data");
    try {
      Path logs = data.toAbsolutePath().resolve("kafka");
      if (logs.toString().contains(",")) {
        throw new UnusableInputException("--data: Kafka cannot use a path with a comma in it");
      }
      int clientPort;
      Map<String, String> settings;
      try (ServerSocket client = Ports.reserve(HOST, port, "--port");
          ServerSocket controller = Ports.reserve(HOST, 0, "--port")) {
        clientPort = client.getLocalPort();
        settings = settings(clientPort, controller.getLocalPort(), logs);
      }
      settings.putAll(overrides);
      formatIfNew(logs);
      KafkaRaftServer server = new KafkaRaftServer(new KafkaConfig(settings, false), Time.SYSTEM);
      server.startup();
      return new EmbeddedBroker(lock, server, clientPort);
    } catch (IOException e) {
      lock.close();
      throw new UnusableInputException("--data: cannot use " + data + ": " + e.getMessage(), e);
    } catch (RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /** The value for {@code --kafka}. */
  public String bootstrap() {
    return HOST + ":" + port;
  }

  public int port() {
    return port;
  }

  @Override
  public void close() {
    boolean interrupted = Thread.interrupted();
    try (lock) {
      server.shutdown();
      server.awaitShutdown();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static Map<String, String> settings(int clientPort, int controllerPort, Path logs) {
    String client = "CLIENT://" + HOST + ":" + clientPort;
    String controller = HOST + ":" + controllerPort;
    Map<String, String> settings = new HashMap<>();
    settings.put("process.roles", "broker,controller");
    settings.put("node.id", String.valueOf(NODE));
    settings.put("listeners", client + ",CONTROLLER://" + controller);
    settings.put("advertised.listeners", client);
    settings.put("listener.security.protocol.map", "CLIENT:PLAINTEXT,CONTROLLER:PLAINTEXT");
    settings.put("inter.broker.listener.name", "CLIENT");
    settings.put("controller.listener.names", "CONTROLLER");
    settings.put("controller.quorum.voters", NODE + "@" + controller);
    settings.put("log.dirs", logs.toString());

    // One node can hold one replica.
    settings.put("offsets.topic.replication.factor", "1");
    settings.put("offsets.topic.num.partitions", "1");
    settings.put("transaction.state.log.replication.factor", "1");
    settings.put("transaction.state.log.min.isr", "1");
    settings.put("transaction.state.log.num.partitions", "1");
    settings.put("share.coordinator.state.topic.replication.factor", "1");
    settings.put("share.coordinator.state.topic.min.isr", "1");

    // A topic made by a stray producer would lack the broker's timestamps.
    settings.put("auto.create.topics.enable", "false");

    // Small and quick, for a machine that runs the monitor too.
    settings.put("num.network.threads", "2");
    settings.put("num.io.threads", "2");
    settings.put("log.cleaner.dedupe.buffer.size", String.valueOf(4 << 20));
    settings.put("group.initial.rebalance.delay.ms", "0");
    settings.put("broker.heartbeat.interval.ms", "500");
    settings.put("socket.send.buffer.bytes", "-1");
    settings.put("socket.receive.buffer.bytes", "-1");
    settings.put("metric.reporters", "");
    return settings;
  }

  private static void formatIfNew(Path logs) throws IOException {
    Files.createDirectories(logs);
    try (Stream<Path> files = Files.list(logs)) {
      if (Files.exists(logs.resolve("meta.properties"))) {
        return;
      }
      if (files.anyMatch(Files::isDirectory)) {
        throw new IOException(logs + " holds something other than a broker's data");
      }
    }
    try {
      new Formatter()
          .setPrintStream(
              new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
          .setNodeId(NODE)
          .setClusterId(Uuid.randomUuid().toString())
          .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
          .setDirectories(List.of(logs.toString()))
          .setMetadataLogDirectory(logs.toString())
          .setControllerListenerName("CONTROLLER")
          .run();
    } catch (Exception e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
