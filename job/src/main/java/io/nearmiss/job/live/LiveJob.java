package io.nearmiss.job.live;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.job.flow.FlowTypes;
import io.nearmiss.job.flow.Topology;
import io.nearmiss.job.kafka.PoseDecoder;
import io.nearmiss.job.source.PoseSource;
import io.nearmiss.schemas.Status;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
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
    defaults.set(
        CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
        ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);

    // A monitor that cannot save its state is still better than none.
    defaults.set(CheckpointingOptions.TOLERABLE_FAILURE_NUMBER, Integer.MAX_VALUE);
    defaults.set(RestartStrategyOptions.RESTART_STRATEGY, "exponential-delay");
    defaults.set(
        RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_MAX_BACKOFF,
        Duration.ofSeconds(10));
    return job;
  }

  /** Adds the whole job to an environment that has its {@link #configuration}. */
  public static void assemble(StreamExecutionEnvironment environment, LiveSettings settings) {
    DataStream<Reading> readings = readings(environment, settings);
    Topology.Outputs outputs = Topology.assemble(readings, settings.flow());
    DataStream<Status> heartbeats =
        Heartbeats.of(readings, outputs.events(), PoseSource.patience(settings.flow().lateness()));

    Sinks sinks = new Sinks(settings);
    outputs.events().sinkTo(sinks.events()).name("events").uid("events");
    outputs.statuses().sinkTo(sinks.statuses()).name("status").uid("status");
    heartbeats.sinkTo(sinks.statuses()).setParallelism(1).name("heartbeats").uid("heartbeats");
    outputs.rejections().sinkTo(sinks.rejections()).name("rejected").uid("rejected");
  }

  /** The job's input alone: decoded, admitted and with watermarks. */
  public static DataStream<Reading> readings(
      StreamExecutionEnvironment environment, LiveSettings settings) {
    PoseSource source =
        new PoseSource(
            settings.kafka(),
            () ->
                new PoseDecoder(
                    settings.kafka(),
                    settings.json(),
                    settings.flow().scene(),
                    settings.maxAhead()),
            settings.flow().lateness(),
            settings.start() == LiveSettings.Start.LATEST
                ? OffsetsInitializer.latest()
                : OffsetsInitializer.earliest());
    return environment
        .fromSource(source, WatermarkStrategy.noWatermarks(), "poses", FlowTypes.READING)
        .uid("poses");
  }

  private record Defaults(Configuration job, ReadableConfig cluster) {
    <T> void set(ConfigOption<T> option, T value) {
      job.set(option, cluster.getOptional(option).orElse(value));
    }
  }
}
