package io.nearmiss.job.live;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.job.flow.Topology;
import io.nearmiss.job.kafka.PoseDecoder;
import io.nearmiss.job.source.PoseInput;
import io.nearmiss.schemas.Status;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.core.execution.CheckpointingMode;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The monitor between Kafka topics. No password is ever put in Flink's configuration. */
public final class LiveJob {
  private LiveJob() {}

  /** The engine's settings for the job. A tunable that {@code cluster} sets is left alone. */
  public static Configuration configuration(LiveSettings settings, ReadableConfig cluster) {
    Configuration job = new Configuration();
    Defaults defaults = new Defaults(job, cluster);
    Topology.configure(job);
    if (settings.parallelism() != null) {
      job.set(CoreOptions.DEFAULT_PARALLELISM, settings.parallelism());
    }
    defaults.set(PipelineOptions.NAME, "nearmiss");
    defaults.set(ExecutionOptions.BUFFER_TIMEOUT, Duration.ofMillis(5));

    job.set(CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE, CheckpointingMode.EXACTLY_ONCE);
    defaults.set(
        CheckpointingOptions.CHECKPOINTING_INTERVAL,
        Duration.ofSeconds(settings.exactlyOnce() ? 1 : 10));
    if (settings.checkpointInterval() != null) {
      job.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, settings.checkpointInterval());
    }
    defaults.set(CheckpointingOptions.FS_WRITE_BUFFER_SIZE, 1 << 18);
    defaults.set(
        CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
        ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);

    if (settings.exactlyOnce()) {
      Duration longest =
          transactions(settings, job.get(CheckpointingOptions.CHECKPOINTING_INTERVAL))
              .longestCheckpoint();
      job.set(
          CheckpointingOptions.CHECKPOINTING_TIMEOUT,
          Collections.min(
              List.of(longest, cluster.get(CheckpointingOptions.CHECKPOINTING_TIMEOUT))));
    }
    // A monitor that cannot save its state is better than none, unless its events wait for that.
    defaults.set(
        CheckpointingOptions.TOLERABLE_FAILURE_NUMBER,
        settings.exactlyOnce() ? Transactions.MOST_FAILED_CHECKPOINTS : Integer.MAX_VALUE);
    defaults.set(RestartStrategyOptions.RESTART_STRATEGY, "exponential-delay");
    defaults.set(
        RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_MAX_BACKOFF,
        Duration.ofSeconds(10));
    return job;
  }

  /**
   * Adds the whole job to an environment that has its {@link #configuration}. The topics must
   * exist.
   */
  public static void assemble(StreamExecutionEnvironment environment, LiveSettings settings) {
    assemble(environment, settings, coverage -> {});
  }

  /** The same, for a job in this process whose coverage is to be shown. */
  public static void assemble(
      StreamExecutionEnvironment environment, LiveSettings settings, CoverageListener listener) {
    PoseInput input = input(environment, settings);
    Topology.Outputs outputs = Topology.assemble(input.readings(), settings.flow());
    DataStream<Status> statuses = outputs.statuses().union(input.missed());
    Duration interval =
        environment.getConfiguration().get(CheckpointingOptions.CHECKPOINTING_INTERVAL);
    DataStream<Status> heartbeats =
        Heartbeats.of(
            input.reports(),
            outputs.events(),
            settings.kafka().topics().events(),
            new Health.Timing(
                PoseInput.patience(settings.flow().lateness()).toMillis(),
                settings.flow().reorder().toMillis(),
                interval.toMillis(),
                settings.exactlyOnce()),
            settings.exactlyOnce() ? transactions(settings, interval) : null);

    Sinks sinks = new Sinks(settings);
    outputs.events().sinkTo(sinks.events()).name("events").uid("events");
    statuses.sinkTo(sinks.statuses()).name("status").uid("status");
    heartbeats.sinkTo(sinks.statuses()).setParallelism(1).name("heartbeats").uid("heartbeats");
    outputs.rejections().sinkTo(sinks.rejections()).name("rejected").uid("rejected");
    statuses
        .union(heartbeats)
        .transform("coverage", Types.VOID, new CoverageOperator(listener))
        .setParallelism(1)
        .uid("coverage");
  }

  /** The job's input alone: decoded, admitted and with watermarks. */
  public static DataStream<Reading> readings(
      StreamExecutionEnvironment environment, LiveSettings settings) {
    return input(environment, settings).readings();
  }

  private static PoseInput input(StreamExecutionEnvironment environment, LiveSettings settings) {
    return PoseInput.add(
        environment,
        settings.kafka(),
        () ->
            new PoseDecoder(
                settings.kafka(), settings.json(), settings.flow().scene(), settings.maxAhead()),
        settings.flow().lateness(),
        settings.start() == LiveSettings.Start.LATEST,
        settings.trustOffsets());
  }

  private static Transactions transactions(LiveSettings settings, Duration interval) {
    return new Transactions(Sinks.transactionTimeout(settings.kafka()), interval.toMillis());
  }

  private record Defaults(Configuration job, ReadableConfig cluster) {
    <T> void set(ConfigOption<T> option, T value) {
      job.set(option, cluster.getOptional(option).orElse(value));
    }
  }
}
