package io.nearmiss.app.faults;

import static io.nearmiss.app.faults.Patience.await;
import static io.nearmiss.app.host.Ports.LOOPBACK;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nearmiss.app.host.Ports;
import io.nearmiss.app.live.TestTopics;
import io.nearmiss.job.live.JobMain;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.client.cli.CliFrontend;
import org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint;
import org.apache.flink.runtime.taskexecutor.TaskManagerRunner;

/** A standalone Flink on loopback: a JobManager and TaskManagers of two slots, as processes. */
final class Cluster implements AutoCloseable {
  private static final String APPLICATION =
      "org.apache.flink.container.entrypoint.StandaloneApplicationClusterEntryPoint";
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern JOB_ID = Pattern.compile("submitted with JobID (\\p{XDigit}+)");

  private static final String CONFIGURATION =
      """
      jobmanager.rpc.address: HOST
      jobmanager.rpc.port: %d
      jobmanager.bind-host: HOST
      rest.address: HOST
      rest.bind-address: HOST
      rest.port: %d
      taskmanager.host: HOST
      taskmanager.bind-host: HOST
      taskmanager.numberOfTaskSlots: 2

      # What Flink's start scripts would work out.
      taskmanager.cpu.cores: 1
      taskmanager.memory.framework.heap.size: 128m
      taskmanager.memory.framework.off-heap.size: 64m
      taskmanager.memory.task.heap.size: 256m
      taskmanager.memory.task.off-heap.size: 0m
      taskmanager.memory.managed.size: 0m
      taskmanager.memory.network.min: 64m
      taskmanager.memory.network.max: 64m
      taskmanager.memory.jvm-metaspace.size: 256m
      taskmanager.memory.jvm-overhead.min: 192m
      taskmanager.memory.jvm-overhead.max: 192m

      # A dead process refuses heartbeats, and is noticed at once; a slow one is given time.
      heartbeat.interval: 1s
      heartbeat.timeout: 4min
      pekko.ask.timeout: 4min
      client.timeout: 4min
      web.refresh-interval: 200ms
      # A cluster may have this for other jobs. Ours must turn it off, or restore wrong states.
      state.changelog.enabled: true
      state.changelog.storage: memory

      # Flink's other Prometheus reporter cannot be kept to loopback.
      metrics.reporter.push.factory.class: org.apache.flink.metrics.prometheus.PrometheusPushGatewayReporterFactory
      metrics.reporter.push.hostUrl: %s
      metrics.reporter.push.interval: 2s
      """
          .replace("HOST", LOOPBACK);

  private final Path folder;
  private final String rest;
  private final HttpClient http = HttpClient.newHttpClient();
  private final List<Jvm> processes = new ArrayList<>();
  private final Deque<Jvm> taskManagers = new ArrayDeque<>();
  private final Jvm jobManager;

  private Cluster(Path folder, String metricsUrl, String main, List<String> options, int workers)
      throws IOException {
    this.folder = folder;
    try (ServerSocket rpc = Ports.reserve(LOOPBACK, 0, "rpc");
        ServerSocket web = Ports.reserve(LOOPBACK, 0, "rest")) {
      rest = "http://" + LOOPBACK + ":" + web.getLocalPort();
      Files.writeString(
          folder.resolve("config.yaml"),
          CONFIGURATION.formatted(rpc.getLocalPort(), web.getLocalPort(), metricsUrl));
    }
    Path plugin = Files.createDirectories(folder.resolve("plugins/metrics-prometheus"));
    Files.copy(Distribution.prometheusPlugin(), plugin.resolve("reporter.jar"));
    jobManager = daemon(main, options);
    for (int started = 0; started < workers; started++) {
      addTaskManager();
    }
  }

  /** Starts a cluster of two TaskManagers that takes jobs, and does not wait for it. */
  static Cluster session(Path folder, String metricsUrl) throws IOException {
    return new Cluster(
        folder, metricsUrl, StandaloneSessionClusterEntrypoint.class.getName(), List.of(), 2);
  }

  /** Starts a cluster of one TaskManager whose JobManager runs the job's main method itself. */
  static Cluster application(
      Path folder, String metricsUrl, List<String> flinkOptions, List<String> jobOptions)
      throws IOException {
    List<String> options = new ArrayList<>(flinkOptions);
    // Flink copies the jar here, and would use one of the same name that an earlier run had left.
    options.add("-Duser.artifacts.base-dir=" + folder.resolve("artifacts"));
    options.addAll(List.of("--jars", Distribution.JOB_JAR.toUri().toString()));
    options.addAll(List.of("--job-classname", JobMain.class.getName()));
    options.addAll(jobOptions);
    return new Cluster(folder, metricsUrl, APPLICATION, options, 1);
  }

  /** The id of an application's job, once it runs. */
  String awaitJob() {
    String job =
        await("the job")
            .failFast(jobManager::assertAlive)
            .ignoreExceptionsInstanceOf(IOException.class)
            .until(() -> json("/jobs").at("/jobs/0/id").asText(), id -> !id.isEmpty());
    awaitRunning(job);
    return job;
  }

  void awaitReady() {
    await("the TaskManagers to register")
        .failFast(jobManager::assertAlive)
        .ignoreExceptionsInstanceOf(IOException.class)
        .until(() -> json("/overview").path("taskmanagers").asInt() == taskManagers.size());
  }

  /** Runs the {@code flink} command to a good end, and returns what it printed. */
  String flink(List<String> arguments) throws IOException {
    Jvm client = start(CliFrontend.class.getName(), arguments);
    assertThat(client.awaitExit()).withFailMessage(client::output).isZero();
    return client.output();
  }

  /** {@code flink run -d}, with options for Flink and for the jar. Returns the job's id. */
  String run(List<String> flinkOptions, List<String> jobOptions) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("run", "-d"));
    arguments.addAll(flinkOptions);
    arguments.add(Distribution.JOB_JAR.toString());
    arguments.addAll(jobOptions);
    Matcher id = JOB_ID.matcher(flink(arguments));
    assertThat(id.find()).as("the client names the job").isTrue();
    awaitRunning(id.group(1));
    return id.group(1);
  }

  /**
   * What {@code flink run} says as it fails, with one more jar in the distribution's {@code lib}.
   */
  String refusalWith(Path jar, List<String> jobOptions) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("run", "-d", Distribution.JOB_JAR.toString()));
    arguments.addAll(jobOptions);
    Jvm client = start(CliFrontend.class.getName(), arguments, jar);
    assertThat(client.awaitExit()).withFailMessage(client::output).isNotZero();
    return client.output();
  }

  void awaitRunning(String job) {
    await("every task to run")
        .untilAsserted(
            () ->
                assertThat(json("/jobs/" + job).path("vertices").findValuesAsText("status"))
                    .as(get("/jobs/" + job + "/exceptions?maxExceptions=1"))
                    .containsOnly("RUNNING"));
  }

  /** Takes a checkpoint now, and waits for it. */
  void checkpoint(String job) throws IOException, InterruptedException {
    String path = "/jobs/" + job + "/checkpoints";
    long before = json(path).at("/counts/completed").asLong();
    send(request(path).POST(BodyPublishers.ofString("{}")));
    await("a checkpoint").until(() -> json(path).at("/counts/completed").asLong() > before);
  }

  /** SIGKILL for the older TaskManager, and a new one in its place. */
  void killTaskManager() throws IOException {
    taskManagers.removeFirst().kill();
    addTaskManager();
  }

  void cancelAll() throws IOException, InterruptedException {
    for (JsonNode job : json("/jobs").path("jobs")) {
      if (!List.of("FINISHED", "CANCELED", "FAILED").contains(job.path("status").asText())) {
        send(request("/jobs/" + job.path("id").asText()).method("PATCH", BodyPublishers.noBody()));
      }
    }
    await("the jobs to end").until(() -> json("/overview").path("jobs-running").asInt() == 0);
  }

  JsonNode json(String path) throws IOException, InterruptedException {
    return JSON.readTree(get(path));
  }

  String get(String path) throws IOException, InterruptedException {
    return send(request(path));
  }

  /** Of every process so far, the clients and the dead included. */
  List<String> logs() {
    return processes.stream().map(Jvm::output).toList();
  }

  @Override
  public void close() {
    processes.forEach(Jvm::close);
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(rest + path)).timeout(TestTopics.DEADLINE);
  }

  private String send(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<String> response = http.send(request.build(), BodyHandlers.ofString());
    if (response.statusCode() / 100 != 2) {
      throw new IOException(response + ": " + response.body());
    }
    return response.body();
  }

  private void addTaskManager() throws IOException {
    taskManagers.add(daemon(TaskManagerRunner.class.getName(), List.of()));
  }

  private Jvm daemon(String main, List<String> options) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("--configDir", folder.toString()));
    arguments.addAll(options);
    return start(main, arguments);
  }

  private Jvm start(String main, List<String> arguments, Path... moreInLib) throws IOException {
    List<String> classPath = new ArrayList<>(Distribution.classPath());
    Stream.of(moreInLib).map(Path::toString).forEach(classPath::add);
    List<String> command = new ArrayList<>(List.of("-Dlog4j2.level=INFO", main));
    command.addAll(arguments);
    Map<String, String> environment =
        Map.of(
            "FLINK_CONF_DIR", folder.toString(),
            "FLINK_PLUGINS_DIR", folder.resolve("plugins").toString());
    Jvm process = new Jvm(folder, classPath, environment, command);
    processes.add(process);
    return process;
  }
}
