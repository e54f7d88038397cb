package io.nearmiss.job.live;

import io.nearmiss.job.flow.FlowTypes;
import io.nearmiss.job.source.ReaderReport;
import io.nearmiss.job.source.SteadyClock;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.time.Duration;
import java.time.Instant;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** One {@code HEARTBEAT} or {@code STALLED} per period for the whole job, at any parallelism. */
public final class Heartbeats {
  public static final Duration PERIOD = Duration.ofSeconds(1);

  private Heartbeats() {}

  static DataStream<Status> of(
      DataStream<ReaderReport> reports,
      DataStream<Event> events,
      String eventTopic,
      Health.Timing timing,
      @Nullable Transactions transactions) {
    DataStream<Tuple2<Integer, Long>> progress =
        events
            .transform(
                "progress",
                Types.<Tuple2<Integer, Long>>TUPLE(Types.INT, Types.LONG),
                new DeliveryWatch(eventTopic))
            .uid("progress");

    return reports
        .connect(progress)
        .transform("pulse", FlowTypes.STATUS, new Beat(timing, transactions))
        .setParallelism(1)
        .uid("pulse");
  }

  /** Feeds {@link Health}, and gives its judgement as statuses and metrics. */
  private static final class Beat extends AbstractStreamOperator<Status>
      implements TwoInputStreamOperator<ReaderReport, Tuple2<Integer, Long>, Status> {
    private static final long serialVersionUID = 1;
    private static final double FULL_MEMORY = 0.9;

    /** The last judgement, for the metrics' thread. */
    private record Verdict(long at, boolean healthy, long behind) {}

    private final Health.Timing timing;
    private final @Nullable Transactions transactions;
    private transient Health health;
    private transient Transactions.@Nullable Guard guard;
    private transient volatile Verdict verdict;
    private transient volatile long watermark;

    Beat(Health.Timing timing, @Nullable Transactions transactions) {
      this.timing = timing;
      this.transactions = transactions;
    }

    @Override
    public void open() throws Exception {
      super.open();
      health = new Health(timing, SteadyClock.millis());
      guard = transactions == null ? null : transactions.guard(System.currentTimeMillis());
      verdict = new Verdict(SteadyClock.millis(), false, 0);
      watermark = ReaderReport.NEVER;
      // This thread can block on a broker that is away, which must not leave the gauges healthy.
      MetricGroup metrics = getMetricGroup().addGroup("nearmiss");
      metrics.gauge(
          "stalled", () -> verdict.healthy() && overdue() < 4 * PERIOD.toMillis() ? 0 : 1);
      metrics.gauge("behindMillis", () -> verdict.behind() + overdue());
      metrics.gauge(
          "watermarkLagMillis",
          () ->
              watermark == ReaderReport.NEVER
                  ? Double.NaN
                  : (double) (System.currentTimeMillis() - watermark));
      // Flink cancels the timer when the task ends.
      var unused =
          getProcessingTimeService()
              .scheduleWithFixedDelay(time -> beat(), PERIOD.toMillis(), PERIOD.toMillis());
    }

    @Override
    public void processElement1(StreamRecord<ReaderReport> element) {
      health.report(element.getValue(), SteadyClock.millis());
    }

    @Override
    public void processElement2(StreamRecord<Tuple2<Integer, Long>> element) {
      health.delivered(element.getValue().f0, SteadyClock.millis() - element.getValue().f1);
    }

    @Override
    public void processWatermark(Watermark mark) {
      watermark = mark.getTimestamp();
      health.passed(watermark);
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
      super.snapshotState(context);
      if (guard != null) {
        guard.begun(context.getCheckpointId(), context.getCheckpointTimestamp());
      }
      health.checkpointBegun(context.getCheckpointId());
    }

    @Override
    public void notifyCheckpointComplete(long id) throws Exception {
      super.notifyCheckpointComplete(id);
      if (guard != null) {
        guard.completed(id);
      }
      health.checkpointCompleted(id, SteadyClock.millis());
    }

    @Override
    public void notifyCheckpointAborted(long id) throws Exception {
      super.notifyCheckpointAborted(id);
      health.checkpointAborted(id);
    }

    private void beat() {
      long now = SteadyClock.millis();
      Status status =
          health.beat(now, Instant.ofEpochMilli(System.currentTimeMillis()), memoryIsFull());
      boolean healthy = status != null && status.getType() == StatusType.HEARTBEAT;
      verdict = new Verdict(now, healthy, health.behind(now));
      if (status != null) {
        output.collect(new StreamRecord<>(status));
      }
    }

    private long overdue() {
      return Math.max(0, SteadyClock.millis() - verdict.at() - PERIOD.toMillis());
    }

    /** Judged by what the last collection left of the long-lived objects, in this process alone. */
    private static boolean memoryIsFull() {
      for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
        MemoryUsage left = pool.getCollectionUsage();
        // Of the heap's pools, only the old generation supports a threshold.
        if (pool.getType() == MemoryType.HEAP
            && pool.isUsageThresholdSupported()
            && left != null
            && left.getMax() > 0
            && (double) left.getUsed() > FULL_MEMORY * (double) left.getMax()) {
          return true;
        }
      }
      return false;
    }
  }
}
