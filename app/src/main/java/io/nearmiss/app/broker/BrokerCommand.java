package io.nearmiss.app.broker;

import io.nearmiss.app.host.StopSignal;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "broker",
    description = "Runs a one-node Kafka on loopback, for trying things out.",
    footer = {"", "Example:", "  nearmiss broker --port 9092 --data nearmiss-data"})
public final class BrokerCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The port; 0 takes any free one. Default: ${DEFAULT-VALUE}.")
  private int port = 9092;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where the topics are kept between runs. Default: ${DEFAULT-VALUE}.")
  private Path data = Path.of("nearmiss-data");

  @Override
  public Integer call() {
    try (StopSignal stop = new StopSignal();
        EmbeddedBroker broker = EmbeddedBroker.start(port, data)) {
      spec.commandLine()
          .getErr()
          .printf(
              "Kafka is ready at %s, with its data in %s. Ctrl-C stops it.%n",
              broker.bootstrap(), data);
      stop.await();
    }
    return 0;
  }
}
