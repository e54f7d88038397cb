package io.nearmiss.app.replay;

import io.nearmiss.app.summary.Summarizer;
import io.nearmiss.app.summary.Summary;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.stage.FlowSettings;
import io.nearmiss.core.stage.Tally;
import io.nearmiss.core.track.PresenceInterval;
import io.nearmiss.formats.progress.Progress;
import io.nearmiss.formats.read.Recording;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Iterator;
import java.util.Map;
import java.util.function.Consumer;

/** A finished replay of a recording. Closing it frees the disk that its events took. */
record Replay(OrderedEvents events, Summary summary, Map<Tally, Long> tallies)
    implements AutoCloseable {

  /** Replays to the end, showing progress on {@code err}. */
  static Replay of(
      Recording recording,
      FlowSettings settings,
      ReplayJob job,
      Consumer<Rejection> rejections,
      PrintWriter err)
      throws Exception {
    Scene scene = settings.scene();
    Collector collector = new Collector(new OrderedEvents(), new Summarizer(scene), rejections);
    try (Progress progress = new Progress("Replaying", recording.size(), err)) {
      Iterator<Reading> readings = counted(recording.admitted(scene), progress);
      Map<Tally, Long> tallies = job.run(readings, settings, Duration.ZERO, collector);
      Summary summary = collector.summarizer().summary();
      if (summary.read() != recording.size()) {
        throw new IllegalStateException(
            "of " + recording.size() + " records, " + summary.read() + " are accounted for");
      }
      return new Replay(collector.events(), summary, tallies);
    } catch (Exception e) {
      collector.events().close();
      throw e;
    }
  }

  private static Iterator<Reading> counted(Iterator<Reading> readings, Progress progress) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return readings.hasNext();
      }

      @Override
      public Reading next() {
        progress.advance(1);
        return readings.next();
      }
    };
  }

  @Override
  public void close() {
    events.close();
  }

  private record Collector(
      OrderedEvents events, Summarizer summarizer, Consumer<Rejection> rejections)
      implements ReplayListener {
    @Override
    public void event(Event event) {
      events.add(event);
      summarizer.add(event);
    }

    @Override
    public void status(Status status) {
      summarizer.add(status);
    }

    @Override
    public void rejection(Rejection rejection) {
      summarizer.add(rejection);
      rejections.accept(rejection);
    }

    @Override
    public void presence(PresenceInterval presence) {
      summarizer.add(presence);
    }
  }
}
