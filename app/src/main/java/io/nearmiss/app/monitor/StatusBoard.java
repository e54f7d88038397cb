package io.nearmiss.app.monitor;

import io.javalin.http.Context;
import io.nearmiss.app.engine.Handover;
import io.nearmiss.job.live.Heartbeats;
import io.nearmiss.job.source.SteadyClock;
import io.nearmiss.schemas.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.jspecify.annotations.Nullable;

/** What the job has said on its status topic, as the terminal needs it. Thread-safe. */
final class StatusBoard {
  private static final long MOST_QUIET_MILLIS = 10 * Heartbeats.PERIOD.toMillis();
  private static final int MOST_NEWS = 100;

  private final List<Status> news = new ArrayList<>();
  private @Nullable Status health;
  private long heardAt = SteadyClock.millis();

  /** Hands a job's statuses to the board, which is in the same process. */
  record Feed(Handover<StatusBoard> board) implements Sink<Status> {
    @Override
    public SinkWriter<Status> createWriter(WriterInitContext context) {
      StatusBoard to = board.get();
      return new SinkWriter<>() {
        @Override
        public void write(Status status, Context context) {
          to.take(status);
        }

        @Override
        public void flush(boolean endOfInput) {}

        @Override
        public void close() {}
      };
    }
  }

  synchronized void take(Status status) {
    switch (status.getType()) {
      case HEARTBEAT, STALLED -> {
        health = status;
        heardAt = SteadyClock.millis();
      }
      case MISSED -> {
        if (news.size() < MOST_NEWS) {
          news.add(status);
        }
      }
      default -> {}
    }
  }

  /** Forgets the last heartbeat, which was of a job that has since stopped. */
  synchronized void restarted() {
    health = null;
    heardAt = SteadyClock.millis();
  }

  synchronized boolean isHealthy() {
    return health != null && trouble().isEmpty();
  }

  /** What the last heartbeat complained of, or that it is overdue. */
  synchronized Optional<String> trouble() {
    if (SteadyClock.millis() - heardAt > MOST_QUIET_MILLIS) {
      return Optional.of("the monitor gives no heartbeat, so nothing is known to be watched");
    }
    return Optional.ofNullable(health).map(Status::getDetail).filter(detail -> !detail.isEmpty());
  }

  /** What has happened since the last call. */
  synchronized List<Status> news() {
    List<Status> taken = List.copyOf(news);
    news.clear();
    return taken;
  }
}
