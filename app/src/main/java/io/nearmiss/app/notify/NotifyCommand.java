package io.nearmiss.app.notify;

import io.nearmiss.app.command.ExitStatus;
import io.nearmiss.app.host.StopSignal;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.KafkaOptions;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "notify",
    description = "Sends alerts to a webhook: Slack, Teams or a program of your own.",
    footer = {
      "",
      "Examples:",
      "  nearmiss notify --webhook-file webhook.txt --format slack --test",
      "  nearmiss notify --webhook-file webhook.txt --format slack --alert-class person"
    })
public final class NotifyCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private NotifyOptions options;

  @Option(
      names = "--state",
      paramLabel = "DIR",
      description =
          "Where it keeps its place and the alerts not yet sent. Default: ${DEFAULT-VALUE}.")
  private Path state = Path.of("nearmiss-notify");

  @Option(names = "--test", description = "Send one test message, and exit. It needs no Kafka.")
  private boolean test;

  @Mixin private KafkaOptions kafka;

  @Override
  public Integer call() {
    options.check();
    PrintWriter err = spec.commandLine().getErr();
    if (test) {
      return sendTest(err);
    }
    KafkaConnection connection = kafka.connect();
    try (StopSignal stop = new StopSignal();
        Notifier notifier = Notifier.open(options, connection, state, null, err)) {
      err.printf(
          "Sending alerts from %s to the webhook. Ctrl-C stops.%n", connection.topics().events());
      notifier.runUntil(stop::isRequested);
    }
    return ExitStatus.DONE;
  }

  private int sendTest(PrintWriter err) {
    long now = System.currentTimeMillis();
    Alert alert =
        Alert.of(AlertType.TEST, "webhook", now, "This is a test of nearmiss's alerts.", Map.of());
    String body =
        options.format.body(new Message(List.of(alert), Map.of(), now), options.digest(null));
    String failure = options.webhook().post(body).join().failure();
    err.println(
        failure == null
            ? "The webhook took the test message."
            : "nearmiss: the webhook " + failure);
    return failure == null ? ExitStatus.DONE : ExitStatus.FAILED;
  }
}
