package io.nearmiss.app.faults;

import static io.nearmiss.app.faults.Patience.await;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.nearmiss.app.broker.EmbeddedBroker;
import io.nearmiss.app.live.Promise;
import io.nearmiss.app.live.TestTopics;
import io.nearmiss.schemas.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The job's jar under {@code flink run}, against a broker that asks for a password. */
@Tag("slow")
class ClusterIT {
  private static final String PASSWORD = "b7c1-not-for-logs";
  private static final String LOGIN =
      "org.apache.kafka.common.security.plain.PlainLoginModule required"
          + " username=\"monitor\" password=\"%1$s\" user_monitor=\"%1$s\";".formatted(PASSWORD);

  /** Three slots cannot be had from one TaskManager. */
  private static final List<String> ON_BOTH_TASK_MANAGERS = List.of("-p", "3");

  /** Leaves the checkpoints to the test, which then knows what a kill undoes. */
  private static final String NO_TIMED_CHECKPOINTS = "--checkpoint-interval=500h";

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  private static Path shared;

  /** A transaction must be allowed to outlast that interval. */
  private static final String LONGEST_TRANSACTION = String.valueOf(Integer.MAX_VALUE);

  private static PushGateway metrics;
  private static Cluster cluster;
  private static EmbeddedBroker broker;
  private static Path kafkaConfig;

  @TempDir private Path folder;
  private Drill drill;

  @BeforeAll
  static void startClusterAndBroker() throws IOException {
    metrics = new PushGateway();
    cluster = Cluster.session(Files.createDirectory(shared.resolve("flink")), metrics.url());
    broker =
        EmbeddedBroker.start(
            0,
            shared.resolve("broker"),
            Map.of(
                "listener.security.protocol.map",
                "CLIENT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT",
                "sasl.enabled.mechanisms",
                "PLAIN",
                "transaction.max.timeout.ms",
                LONGEST_TRANSACTION,
                "sasl.mechanism.inter.broker.protocol",
                "PLAIN",
                "listener.name.client.plain.sasl.jaas.config",
                LOGIN));
    kafkaConfig =
        Files.write(
            shared.resolve("kafka.properties"),
            List.of(
                "security.protocol=SASL_PLAINTEXT",
                "sasl.mechanism=PLAIN",
                "transaction.timeout.ms=" + LONGEST_TRANSACTION,
                "sasl.jaas.config=" + LOGIN));
  }

  @AfterAll
  static void stopClusterAndBroker() {
    cluster.close();
    metrics.close();
    broker.close();
  }

  @BeforeEach
  void makeTopics() throws IOException {
    cluster.awaitReady();
    drill = new Drill(folder, new TestTopics(broker.bootstrap(), "--kafka-config=" + kafkaConfig));
  }

  @AfterEach
  void cancelJobs() throws Exception {
    cluster.cancelAll();
    drill.close();
  }

  @Test
  @Promise
  void aKilledTaskManagerLosesNothingAndRepeatsExactly() throws Exception {
    String job = cluster.run(ON_BOTH_TASK_MANAGERS, jobOptions(NO_TIMED_CHECKPOINTS));
    drill.begin();
    assertMetricsAreReported(job);
    List<Event> beforeCheckpoint = drill.events();
    cluster.checkpoint(job);
    int saved = drill.events().size();
    drill.awaitProgress();
    int undone = drill.events().size() - saved;

    killTaskManagerAndAwaitRestore(job);

    Undisturbed replay = drill.finish();
    drill.awaitAllOf(replay);
    assertPasswordIsNowhere(job);
    cluster.cancelAll();
    drill.assertMatches(replay);
    List<Event> events = drill.events();
    assertThat(events.size() - replay.events().size()).as("repeats").isGreaterThanOrEqualTo(undone);
    assertThat(beforeCheckpoint).allMatch(event -> Collections.frequency(events, event) == 1);
  }

  @Test
  void aKilledTaskManagerRepeatsNothingWithExactlyOnce() throws Exception {
    String job =
        cluster.run(ON_BOTH_TASK_MANAGERS, jobOptions("--exactly-once", NO_TIMED_CHECKPOINTS));
    drill.begin();
    cluster.checkpoint(job);
    drill.awaitProgress();

    killTaskManagerAndAwaitRestore(job);

    Undisturbed replay = drill.finish();
    drill.awaitAllOf(replay);
    cluster.checkpoint(job);
    await("the commit").until(() -> drill.events().size() >= replay.events().size());
    cluster.cancelAll();
    drill.assertMatches(replay);
    assertThat(drill.events()).doesNotHaveDuplicates();
    assertThat(drill.eventsWritten())
        .as("with the aborted")
        .hasSizeGreaterThan(replay.events().size());
  }

  @Test
  void aSavepointCarriesOpenEncountersToAnotherParallelism() throws Exception {
    String first = cluster.run(ON_BOTH_TASK_MANAGERS, jobOptions("--exactly-once"));
    drill.begin();

    Path savepoint = stop(first);
    assertThat(Encounters.open(drill.events())).isNotEmpty();
    String second =
        cluster.run(
            List.of("-p", "2"), jobOptions("--exactly-once", "--from-savepoint=" + savepoint));

    Undisturbed replay = drill.finish();
    await("the commit").until(() -> drill.events().size() >= replay.events().size());
    drill.awaitAllOf(replay);
    cluster.cancelAll();
    drill.assertMatches(replay);
    assertThat(drill.eventsWritten()).doesNotHaveDuplicates();
    assertThat(parallelism(first)).isEqualTo(3);
    assertThat(parallelism(second)).isEqualTo(2);
  }

  @Test
  void aDrainEndsEveryEncounterAndItsSavepointStillServes() throws Exception {
    String job = cluster.run(List.of(), jobOptions());
    drill.begin();

    Path savepoint = stop(job, "--drain");
    assertThat(Encounters.open(drill.events())).isEmpty();
    cluster.run(List.of("-s", savepoint.toString()), jobOptions());

    drill.awaitProgress();
    drill.assertNothingRejected();
  }

  @Test
  void aKafkaConnectorInFlinksLibIsRefused() throws Exception {
    assertThat(cluster.refusalWith(Distribution.kafkaConnector(), jobOptions()))
        .contains("nearmiss: ", Distribution.kafkaConnector().getFileName() + " hides");
  }

  private List<String> jobOptions(String... more) {
    List<String> options = new ArrayList<>(drill.options(more));
    options.add("--state=" + folder.resolve("state"));
    return options;
  }

  private static void killTaskManagerAndAwaitRestore(String job) throws Exception {
    String checkpoints = "/jobs/" + job + "/checkpoints";
    assertThat(cluster.json(checkpoints).at("/counts/restored").asInt()).isZero();
    cluster.killTaskManager();
    await("a restore").until(() -> cluster.json(checkpoints).at("/counts/restored").asInt() > 0);
    cluster.awaitRunning(job);
  }

  private static void assertMetricsAreReported(String job) {
    await("the metrics")
        .untilAsserted(
            () -> {
              assertThat(List.of("posesUsed", "bodiesWatched", "candidatePairs", "type_events"))
                  .allMatch(name -> metrics.sum(job, "_nearmiss_" + name) > 0);
              assertThat(metrics.sum(job, "_nearmiss_openEncounters")).isPositive();
              assertThat(metrics.sum(job, "_nearmiss_backstops")).isZero();
              assertThat(
                      List.of(
                          "reason_posesRejected",
                          "bodiesLost",
                          "backstops",
                          "alertLatencyMillis",
                          "watermarkLagMillis"))
                  .noneMatch(name -> metrics.samples(job, "_nearmiss_" + name).isEmpty());
            });
  }

  private void assertPasswordIsNowhere(String job) throws Exception {
    for (String page : pages(job)) {
      assertThat(cluster.get(page)).as(page).doesNotContain(PASSWORD);
    }
    assertThat(String.join("\n", metrics.samples(job, ""))).doesNotContain(PASSWORD);
    List<String> lines = cluster.logs().stream().flatMap(String::lines).toList();
    assertThat(lines.stream().filter(line -> line.contains(PASSWORD))).isEmpty();
    assertThat(lines.stream().filter(line -> line.contains("sasl.jaas.config = [hidden]")))
        .as("the clients' settings, which show that these are the logs to look in")
        .isNotEmpty();
    try (Stream<Path> checkpoints = Files.walk(folder.resolve("state"))) {
      assertThat(checkpoints.filter(Files::isRegularFile))
          .isNotEmpty()
          .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain(PASSWORD));
    }
  }

  private static List<String> pages(String job) throws Exception {
    List<String> pages = new ArrayList<>(List.of("/config", "/jobs/overview", "/taskmanagers"));
    for (String page : List.of("config", "environment", "thread-dump")) {
      pages.add("/jobmanager/" + page);
    }
    String ofJob = "/jobs/" + job;
    pages.add(ofJob);
    for (String page :
        List.of(
            "config",
            "plan",
            "exceptions",
            "accumulators",
            "checkpoints",
            "checkpoints/config",
            "jobmanager/config",
            "jobmanager/environment")) {
      pages.add(ofJob + "/" + page);
    }
    for (JsonNode vertex : cluster.json(ofJob).path("vertices")) {
      pages.add(ofJob + "/vertices/" + vertex.path("id").asText());
    }
    for (JsonNode taskManager : cluster.json("/taskmanagers").path("taskmanagers")) {
      pages.add("/taskmanagers/" + taskManager.path("id").asText());
      pages.add("/taskmanagers/" + taskManager.path("id").asText() + "/thread-dump");
    }
    return pages;
  }

  private static int parallelism(String job) throws Exception {
    return cluster.json("/jobs/" + job).findValues("parallelism").stream()
        .mapToInt(JsonNode::asInt)
        .max()
        .orElseThrow();
  }

  /** {@code flink stop}. Returns the savepoint. */
  private Path stop(String job, String... flags) throws IOException {
    Path savepoints = folder.resolve("savepoints");
    List<String> arguments = new ArrayList<>(List.of("stop"));
    arguments.addAll(List.of(flags));
    arguments.addAll(List.of("--savepointPath", savepoints.toUri().toString(), job));
    cluster.flink(arguments);
    try (Stream<Path> children = Files.list(savepoints)) {
      return children.findFirst().orElseThrow();
    }
  }
}
