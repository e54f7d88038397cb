package io.nearmiss.app.replay;

import io.nearmiss.app.engine.Handover;
import io.nearmiss.app.engine.LocalFlink;
import io.nearmiss.app.replay.ListenerSink.Delivery;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.stage.FlowSettings;
import io.nearmiss.core.stage.LocalPipeline;
import io.nearmiss.core.stage.Tally;
import io.nearmiss.core.text.Durations;
import io.nearmiss.job.flow.FlowTypes;
import io.nearmiss.job.flow.Topology;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/**
 * Runs the monitor's own stages over recorded readings, as fast as they go. At parallelism 1 they
 * run without Flink, which spares its start and its shuffles.
 */
public final class ReplayJob implements AutoCloseable {
  private final int parallelism;

  private final @Nullable FutureTask<MiniCluster> flink;

  /** Starts Flink in the background, so that a recording can be read meanwhile. */
  public ReplayJob(int parallelism) {
    LocalFlink.checkParallelism(parallelism);
    this.parallelism = parallelism;
    flink =
        parallelism == 1
            ? null
            : new FutureTask<>(() -> LocalFlink.start(configuration(), parallelism));
    if (flink != null) {
      new Thread(flink, "flink-start").start();
    }
  }

  /** One replay in a job of its own. */
  public static Map<Tally, Long> run(
      Iterator<? extends Reading> admitted,
      FlowSettings settings,
      int parallelism,
      Duration lateness,
      ReplayListener listener)
      throws Exception {
    try (ReplayJob job = new ReplayJob(parallelism)) {
      return job.run(admitted, settings, lateness, listener);
    }
  }

  /**
   * Replays to the end, and returns the stages' counts.
   *
   * @param admitted readings that have been through admission
   * @param lateness how far a pose may lie behind one before it; zero for sorted input
   */
  public Map<Tally, Long> run(
      Iterator<? extends Reading> admitted,
      FlowSettings settings,
      Duration lateness,
      ReplayListener listener)
      throws Exception {

    PacedReadings paced = new PacedReadings(admitted, Durations.micros(lateness));
    if (flink != null) {
      return runOn(flink, paced, settings, listener);
    }
    try (LocalPipeline pipeline = new LocalPipeline(settings, listener)) {
      boolean more = true;
      while (more) {
        more = paced.play(pipeline::accept, pipeline::advance);
      }
      return pipeline.finish();
    }
  }

  private Map<Tally, Long> runOn(
      FutureTask<MiniCluster> cluster,
      PacedReadings source,
      FlowSettings settings,
      ReplayListener listener)
      throws Exception {
    try (var paced = new Handover<>(source);
        var results = new Handover<>(listener)) {
      StreamExecutionEnvironment environment = new StreamExecutionEnvironment(configuration());
      environment.setParallelism(parallelism);
      DataStream<Reading> readings =
          environment
              .fromSource(
                  new RecordingSource(paced),
                  WatermarkStrategy.noWatermarks(),
                  "recording",
                  FlowTypes.READING)
              .setParallelism(1)
              .uid("recording");
      Topology.Outputs outputs = Topology.assemble(readings, settings);
      deliver(outputs.events(), "events", results, ReplayListener::event);
      deliver(outputs.statuses(), "statuses", results, ReplayListener::status);
      deliver(outputs.rejections(), "rejections", results, ReplayListener::rejection);
      deliver(outputs.presences(), "stints", results, ReplayListener::presence);
      return tallies(cluster.get().executeJobBlocking(environment.getStreamGraph().getJobGraph()));
    }
  }

  @Override
  public void close() throws ExecutionException, InterruptedException {
    if (flink != null) {
      flink.get().closeAsync().get();
    }
  }

  private static Configuration configuration() {
    Configuration configuration = new Configuration();
    Topology.configure(configuration);
    configuration.set(Topology.FIXED_PARALLELISM, true);
    configuration.set(RestartStrategyOptions.RESTART_STRATEGY, "none");
    return configuration;
  }

  private static <T> void deliver(
      DataStream<T> stream, String name, Handover<ReplayListener> to, Delivery<T> delivery) {
    stream.sinkTo(new ListenerSink<>(to, delivery)).name(name).uid(name);
  }

  private static Map<Tally, Long> tallies(JobExecutionResult result) {
    Map<Tally, Long> tallies = new EnumMap<>(Tally.class);
    for (Tally tally : Tally.values()) {
      tallies.put(tally, result.<Long>getAccumulatorResult(tally.metric()));
    }
    return tallies;
  }
}
