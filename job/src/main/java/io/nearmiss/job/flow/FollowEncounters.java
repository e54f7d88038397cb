package io.nearmiss.job.flow;

import static java.util.Objects.requireNonNull;

import io.nearmiss.job.detect.Span;
import io.nearmiss.job.encounter.EncounterFollower;
import io.nearmiss.job.encounter.PairHistory;
import io.nearmiss.job.era.Eras;
import io.nearmiss.job.track.Tracker;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.util.Map;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Histogram;
import org.apache.flink.runtime.metrics.DescriptiveStatisticsHistogram;

/** Keyed by pair: runs the {@link EncounterFollower}. */
@SuppressWarnings("NullAway.Init") // Stage.open calls start.
final class FollowEncounters extends Stage<String, Span, PairHistory, Event> {
  private static final long serialVersionUID = 1;

  /** The latency's quantiles are over this many of the latest alerts. */
  private static final int LATENCY_WINDOW = 1024;

  private transient EncounterFollower follower;
  private transient long delay;
  private transient long openEncounters;
  private transient Map<EventType, Counter> events;
  private transient Histogram latency;
  private transient Counter backstops;
  private transient Counter undecided;

  FollowEncounters(FlowSettings settings) {
    super(settings, Format.PAIR);
  }

  @Override
  void start(Eras eras, Meters meters) {
    follower = new EncounterFollower(eras, this::send);
    delay = Tracker.longestDelay(eras.current().scene());
    events = meters.counters("events", "type", EventType.class);
    backstops = meters.counter(Tally.BACKSTOPS);
    undecided = meters.counter(Tally.UNDECIDED);
    latency = new DescriptiveStatisticsHistogram(LATENCY_WINDOW);
    meters.group().histogram("alertLatencyMillis", latency);
    meters.group().gauge("openEncounters", () -> openEncounters);
  }

  @Override
  PairHistory newState(Span first) {
    return new PairHistory();
  }

  @Override
  void accept(PairHistory history, Span span) {
    follower.accept(history, span);
    Meters.follow(undecided, follower.undecided());
  }

  @Override
  void wake(PairHistory history) {
    follower.giveUpWaiting(history, floor() - delay);
    Meters.follow(backstops, follower.backstops());
  }

  @Override
  long nextDue(PairHistory history) {
    return history.isEmpty() ? NEVER : history.oldestLooseEnd() + delay;
  }

  @Override
  void restored(PairHistory history, boolean reconfigured) {
    openEncounters += history.openEncounters();
  }

  private void send(Event event) {
    EventType type = event.getType();
    requireNonNull(events.get(type)).inc();
    if (type == EventType.NEAR_MISS || type == EventType.COLLISION) {
      latency.update(System.currentTimeMillis() - event.getTime().toEpochMilli());
    }
    if (type == EventType.NEAR_MISS) {
      openEncounters++;
    } else if (type == EventType.ENDED) {
      openEncounters--;
    }
    emit(event);
  }
}
