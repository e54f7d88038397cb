package io.nearmiss.job.live;

import io.nearmiss.core.text.Durations;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.job.kafka.TopicChecks;
import java.time.Duration;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The entry point under {@code flink run}. */
@Command(
    name = "flink run nearmiss-job.jar",
    description = "Submits the live monitor to a Flink cluster.",
    footer = {
      "",
      "Example:",
      "  flink run -d nearmiss-job.jar --kafka kafka:9092 --scene scene.yaml \\",
      "      --state s3://bucket/nearmiss"
    })
public final class JobMain {
  @Mixin private LiveOptions options;

  @Option(
      names = "--state",
      paramLabel = "URI",
      description =
          "Where checkpoints go; every machine must reach it. To resume from one, give"
              + " --from-savepoint. Default: the cluster's execution.checkpointing.dir.")
  private @Nullable String state;

  @Option(names = "--metrics-port", hidden = true)
  private @Nullable Integer metricsPort;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help and exit.")
  private boolean help;

  private JobMain() {}

  /** It throws, and never exits: in application mode this is the JobManager's own process. */
  public static void main(String[] arguments) throws Exception {
    JobMain main = new JobMain();
    CommandLine command =
        new CommandLine(main)
            .registerConverter(Duration.class, Durations::parse)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false);
    try {
      command.parseArgs(arguments);
      if (main.help) {
        command.usage(command.getOut());
      } else {
        main.submit();
      }
    } catch (ParameterException | UnusableInputException e) {
      UnusableInputException plain = new UnusableInputException("nearmiss: " + e.getMessage());
      plain.setStackTrace(new StackTraceElement[0]);
      throw plain;
    }
  }

  private void submit() throws Exception {
    StreamExecutionEnvironment environment = StreamExecutionEnvironment.getExecutionEnvironment();
    refuseWhatAClusterCannotDo(environment);
    LiveSettings settings = options.settings();
    settings.kafka().createTopics();
    new TopicChecks(settings.kafka())
        .warnings()
        .forEach(each -> System.err.println("warning: " + each));

    Configuration job = LiveJob.configuration(settings, environment.getConfiguration());
    if (state != null) {
      job.set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, withScheme(state));
    }
    String savepoint = options.savepoint();
    String ofCluster = environment.getConfiguration().get(StateRecoveryOptions.SAVEPOINT_PATH);
    if (savepoint != null && ofCluster != null) {
      // Flink's Kubernetes operator gives each upgrade a new savepoint, and the same arguments.
      System.err.println(
          "warning: --from-savepoint is passed over, since Flink was given " + ofCluster);
    } else if (savepoint != null) {
      job.set(StateRecoveryOptions.SAVEPOINT_PATH, withScheme(savepoint));
    }
    environment.configure(job);
    LiveJob.assemble(environment, settings);
    environment.execute();
  }

  private void refuseWhatAClusterCannotDo(StreamExecutionEnvironment environment) {
    // Flink prefers its own class path for this package, and the source leans on one version.
    if (KafkaSink.class.getClassLoader() != JobMain.class.getClassLoader()) {
      throw new UnusableInputException(
          "%s hides the Kafka connector that this job brings; take it out of Flink's lib"
              .formatted(
                  KafkaSink.class.getProtectionDomain().getCodeSource().getLocation().getPath()));
    }
    if (options.exposesSecret()) {
      throw new UnusableInputException(
          "Flink shows a job's arguments in its logs and pages. Take the password out of"
              + " --schema-registry, and put basic.auth.user.info=USER:PASSWORD in the"
              + " --kafka-config file");
    }
    if (metricsPort != null) {
      throw new UnusableInputException(
          "on a cluster, metrics leave through Flink's reporters: leave out --metrics-port, and set"
              + " metrics.reporter.prom.factory.class and metrics.reporter.prom.port in its"
              + " config.yaml");
    }
    if (state == null
        && environment
            .getConfiguration()
            .getOptional(CheckpointingOptions.CHECKPOINTS_DIRECTORY)
            .isEmpty()) {
      throw new UnusableInputException(
          "checkpoints have nowhere to go; give --state, or set execution.checkpointing.dir");
    }
  }

  private static String withScheme(String place) {
    return new Path(place).toUri().getScheme() != null
        ? place
        : "file://" + java.nio.file.Path.of(place).toAbsolutePath();
  }
}
