package io.nearmiss.job.live;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.job.flow.FlowTypes;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.time.Duration;
import java.time.Instant;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** One {@code HEARTBEAT} or {@code STALLED} per period for the whole job, at any parallelism. */
public final class Heartbeats {
  public static final Duration PERIOD = Duration.ofSeconds(1);
  private static final long MILLIS_PER_COUNT = 200;

  /** What one reader has read since its last count. It is public for Flink's serializer. */
  public record Count(int reader, long poses, long millis, long newest) {}

  private Heartbeats() {}

  static DataStream<Status> of(
      DataStream<Reading> readings, DataStream<Event> events, Duration patience) {
    TypeInformation<Count> type = TypeInformation.of(Count.class);
    DataStream<Count> counts = readings.transform("count", type, new CountPoses()).uid("count");

    // No records, only the last stage's watermarks: the proof that every stage is at work.
    DataStream<Count> progress =
        events.flatMap((event, out) -> {}, type).name("progress").uid("progress");

    return counts
        .union(progress)
        .transform("pulse", FlowTypes.STATUS, new Beat(patience))
        .setParallelism(1)
        .uid("pulse");
  }

  private static long now() {
    return System.nanoTime() / 1_000_000;
  }

  private static final class CountPoses extends AbstractStreamOperator<Count>
      implements OneInputStreamOperator<Reading, Count> {
    private static final long serialVersionUID = 1;

    private transient long poses;
    private transient long newest;
    private transient long since;

    @Override
    public void open() throws Exception {
      super.open();
      newest = StallDetector.NO_POSE;
      since = now();
      // Flink cancels the timer when the task ends.
      var unused =
          getProcessingTimeService()
              .scheduleWithFixedDelay(time -> report(), MILLIS_PER_COUNT, MILLIS_PER_COUNT);
    }

    @Override
    public void processElement(StreamRecord<Reading> element) {
      if (element.getValue() instanceof ReceivedPose pose) {
        poses++;
        newest = Math.max(newest, pose.time());
      }
    }

    private void report() {
      int reader = getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
      long now = now();
      output.collect(new StreamRecord<>(new Count(reader, poses, now - since, newest)));
      poses = 0;
      since = now;
    }
  }

  private static final class Beat extends AbstractStreamOperator<Status>
      implements OneInputStreamOperator<Count, Status> {
    private static final long serialVersionUID = 1;

    private final Duration patience;
    private transient StallDetector detector;
    private transient volatile boolean stalled;
    private transient volatile long beatAt;

    Beat(Duration patience) {
      this.patience = patience;
    }

    @Override
    public void open() throws Exception {
      super.open();
      detector = new StallDetector(patience.toMillis(), now());
      beatAt = now();
      // This thread can block on a broker that is away, which must not leave the gauge at zero.
      getMetricGroup()
          .addGroup("nearmiss")
          .gauge("stalled", () -> stalled || now() - beatAt > 5 * PERIOD.toMillis() ? 1 : 0);
      var unused =
          getProcessingTimeService()
              .scheduleWithFixedDelay(time -> beat(), PERIOD.toMillis(), PERIOD.toMillis());
    }

    @Override
    public void processElement(StreamRecord<Count> element) {
      Count count = element.getValue();
      detector.counted(count.reader(), count.poses(), count.millis(), count.newest(), now());
    }

    @Override
    public void processWatermark(Watermark watermark) {
      detector.eventTimeMoved(now());
    }

    private void beat() {
      beatAt = now();
      Status status = detector.beat(now(), Instant.ofEpochMilli(System.currentTimeMillis()));
      if (status != null) {
        stalled = status.getType() == StatusType.STALLED;
        output.collect(new StreamRecord<>(status));
      }
    }
  }
}
