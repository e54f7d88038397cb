package io.nearmiss.core.stage;

import io.nearmiss.core.detect.Span;
import io.nearmiss.core.encounter.EncounterFollower;
import io.nearmiss.core.encounter.PairHistory;
import io.nearmiss.core.track.Tracker;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Keyed by pair: runs the {@link EncounterFollower}. */
public final class EncounterStage extends Stage<Span, PairHistory, Event> {
  private final EncounterFollower follower;
  private final long delay;
  private final Consumer<EventType> events;
  private final LongConsumer latency;
  private long openEncounters;
  private long openWarnings;

  public EncounterStage(StageContext<PairHistory, Event> context) {
    super(context);
    Metrics metrics = context.metrics();
    events = metrics.counters("events", "type", EventType.class);
    latency = metrics.histogram("alertLatencyMillis");
    delay = Tracker.longestDelay(eras.current().scene());
    follower =
        new EncounterFollower(
            eras, this::send, metrics.counter(Tally.BACKSTOPS), metrics.counter(Tally.UNDECIDED));
    metrics.gauge("openEncounters", () -> openEncounters);
    metrics.gauge("openWarnings", () -> openWarnings);
  }

  @Override
  PairHistory newState(Span first) {
    return new PairHistory();
  }

  @Override
  void accept(PairHistory history, Span span) {
    follower.accept(history, span);
  }

  @Override
  void advance(PairHistory history) {
    follower.giveUpWaiting(history, watermark() - delay);
  }

  @Override
  long nextDue(PairHistory history) {
    return history.isEmpty() ? NEVER : history.oldestLooseEnd() + delay;
  }

  @Override
  void restored(PairHistory history, boolean reconfigured) {
    openEncounters += history.openEncounters();
    openWarnings += history.openWarnings();
  }

  private void send(Event event) {
    EventType type = event.getType();
    events.accept(type);
    if (type == EventType.NEAR_MISS
        || type == EventType.COLLISION
        || type == EventType.BREACH
        || type == EventType.WARNING) {
      latency.accept(System.currentTimeMillis() - event.getTime().toEpochMilli());
    }
    if (type == EventType.NEAR_MISS) {
      openEncounters++;
    } else if (type == EventType.ENDED) {
      openEncounters--;
    } else if (type == EventType.WARNING) {
      openWarnings++;
    } else if (type == EventType.CLEARED) {
      openWarnings--;
    }
    output.emit(event);
  }
}
