package io.nearmiss.app.live;

import static io.nearmiss.app.live.TestTopics.awaitThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.engine.LocalFlink;
import io.nearmiss.app.monitor.EmbeddedMonitor;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.job.flow.FlowTypes;
import io.nearmiss.job.flow.Topology;
import io.nearmiss.job.kafka.PosePublisher;
import io.nearmiss.job.live.LiveJob;
import io.nearmiss.job.live.LiveSettings;
import io.nearmiss.schemas.Pose;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class BoundedMemoryIT {
  private static final AtomicLong MOST_AHEAD = new AtomicLong();
  private static final AtomicLong EVENTS = new AtomicLong();
  private static final AtomicLong REJECTIONS = new AtomicLong();

  @TempDir private Path state;
  @AutoClose private final TestTopics topics = new TestTopics();

  /** Read at equal rates, the second partition would end 500,000 poses ahead of the first. */
  @Test
  void anHourOverUnevenPartitionsIsCaughtUpWithFewPosesAheadAndNoneLate() throws Exception {
    int couples = 211;
    topics.kafka().createTopics();
    try (KafkaProducer<byte[], byte[]> producer = topics.kafka().newProducer()) {
      for (long millis = 0; millis <= Duration.ofHours(1).toMillis(); millis += 500) {
        for (int couple = 0; couple < couples; couple++) {
          int partition = couple == 0 ? 2 : couple <= 70 ? 1 : 0;
          for (Pose pose : Couples.at(couple, millis)) {
            var unused = producer.send(topics.recordOf(pose, partition));
          }
        }
      }
    }

    LiveSettings settings = topics.settings("--parallelism", 2);
    Configuration configuration = EmbeddedMonitor.configuration(settings);
    configuration.setString("execution.checkpointing.dir", state.toUri().toString());
    StreamExecutionEnvironment environment = new StreamExecutionEnvironment(configuration);
    DataStream<Reading> readings = LiveJob.readings(environment, settings);
    readings.process(new CountAhead(), FlowTypes.READING).setParallelism(1).uid("ahead");
    Topology.Outputs outputs = Topology.assemble(readings, settings.flow());
    outputs.events().filter(event -> EVENTS.incrementAndGet() < 0).uid("events");
    outputs.rejections().filter(rejection -> REJECTIONS.incrementAndGet() < 0).uid("rejected");

    long startsAndEnds = 2L * couples * 360;
    try (MiniCluster flink = LocalFlink.start(configuration, 2)) {
      flink.runDetached(environment.getStreamGraph().getJobGraph());
      // The deadline is for each step, since a crowded machine can take long over the whole.
      while (EVENTS.get() < startsAndEnds && REJECTIONS.get() == 0) {
        long before = EVENTS.get();
        awaitThat(EVENTS::get, events -> events > before);
      }
    }
    assertThat(REJECTIONS).hasValue(0);
    assertThat(EVENTS).hasValue(startsAndEnds);
    assertThat(MOST_AHEAD).hasValueBetween(1, 320_000);
  }

  @Test
  void aMillionBodiesComeAndGoAndLeaveNoState() {
    int bodies = 1_000_000;
    topics.kafka().createTopics();
    try (PosePublisher publisher = topics.kafka().posePublisher()) {
      for (int i = 0; i < bodies; i++) {
        Instant time = Shift.START.plusMillis(i);
        publisher.publish(
            Couples.pose("visitor-" + i, time, 10.0 * (i % 1_000), 10.0 * Math.floorDiv(i, 1_000)));
      }
    }
    Instant later = Shift.START.plus(Duration.ofHours(1));
    topics.publish(List.of(Couples.loner("a", later), Couples.loner("b", later)));

    try (Command run =
        Command.start(topics.arguments("run", "--state", state, "--metrics-port", 0))) {
      Metrics metrics = Metrics.of(run.awaitSaying("Watching").err());
      awaitThat(() -> metrics.sum("bodiesLost"), lost -> lost == bodies);
      assertThat(metrics.sum("bodiesWatched")).isEqualTo(2);
      assertThat(run.stop()).isZero();
    }
    File[] savepoints =
        state.resolve("run-1").toFile().listFiles((in, name) -> name.startsWith("savepoint"));
    assertThat(savepoints).hasSize(1);
    assertThat(Arrays.stream(savepoints[0].listFiles()).mapToLong(File::length).sum())
        .isLessThan(200_000);
  }

  /** Counts the poses that the stages must still be holding: those past the watermark. */
  private static final class CountAhead extends ProcessFunction<Reading, Reading> {
    private static final long serialVersionUID = 1;

    private final TreeMap<Long, Long> byMillis = new TreeMap<>();
    private long ahead;

    @Override
    public void processElement(Reading reading, Context context, Collector<Reading> out) {
      byMillis.merge(((ReceivedPose) reading).time() / 1_000, 1L, Long::sum);
      ahead++;
      long watermark = context.timerService().currentWatermark();
      while (!byMillis.isEmpty() && byMillis.firstKey() <= watermark) {
        ahead -= byMillis.pollFirstEntry().getValue();
      }
      MOST_AHEAD.accumulateAndGet(ahead, Math::max);
    }
  }
}
