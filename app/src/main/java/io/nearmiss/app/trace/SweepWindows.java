package io.nearmiss.app.trace;

import io.nearmiss.core.era.Eras;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.track.Sweep;
import io.nearmiss.core.track.Track;
import io.nearmiss.core.track.Tracker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Puts a recording through the monitor's own {@link Tracker}, and gives the bodies' sweeps a
 * stretch of time at a time. Gaps, holds, jumps and estimates so come out as they do for events.
 */
final class SweepWindows {
  /**
   * Every sweep that holds a moment from {@code from} up to {@code to}, and some later ones.
   *
   * @param paths by body, each in order of time, and valid only until the next window
   */
  record Window(Map<String, List<Sweep>> paths, long from, long to) {
    /** Gives, in order, each two sweeps of two paths whose common time begins in this window. */
    void forEachOverlap(List<Sweep> a, List<Sweep> b, BiConsumer<Sweep, Sweep> found) {
      for (int i = 0, j = 0; i < a.size() && j < b.size(); ) {
        Sweep one = a.get(i);
        Sweep other = b.get(j);
        long start = Math.max(one.start(), other.start());
        long last = Math.min(one.lastMoment(), other.lastMoment());
        if (start <= last && holds(start) && one.site().equals(other.site())) {
          found.accept(one, other);
        }
        i += one.lastMoment() == last ? 1 : 0;
        j += other.lastMoment() == last ? 1 : 0;
      }
    }

    boolean holds(long time) {
      return from <= time && time < to;
    }
  }

  private final Map<String, Track> tracks = new HashMap<>();
  private final Map<String, List<Sweep>> paths = new HashMap<>();
  private final Tracker tracker;
  private final Consumer<Window> windows;
  private final long delay;
  private long watermark = Tracker.NO_WATERMARK;
  private long given = Long.MIN_VALUE;

  private SweepWindows(Scene scene, Consumer<Window> windows) {
    this.tracker = new Tracker(Eras.of(scene, null), 0, 0, this::swept);
    this.windows = windows;
    this.delay = Tracker.longestDelay(scene);
  }

  /** Plays admitted readings, which must be in order of time, and follows the wanted bodies. */
  static void play(
      Iterator<Reading> admitted, Scene scene, Predicate<String> wanted, Consumer<Window> windows) {
    SweepWindows player = new SweepWindows(scene, windows);
    while (admitted.hasNext()) {
      if (admitted.next() instanceof ReceivedPose pose && wanted.test(pose.body())) {
        player.accept(pose);
      }
    }
    player.advance(Long.MAX_VALUE, Long.MAX_VALUE);
  }

  private void accept(ReceivedPose pose) {
    if (pose.time() - delay > watermark) {
      advance(pose.time() - 1, pose.time() - 1 - delay);
    }
    tracker.accept(tracks.computeIfAbsent(pose.body(), Track::new), pose, watermark);
  }

  private void advance(long time, long settled) {
    watermark = time;
    tracks.values().forEach(track -> tracker.advance(track, time));
    tracks.values().removeIf(track -> tracker.nextDue(track) == Long.MAX_VALUE);
    windows.accept(new Window(paths, given, settled));
    given = settled;
    paths.values().forEach(path -> path.removeIf(sweep -> sweep.lastMoment() < settled));
    paths.values().removeIf(List::isEmpty);
  }

  private void swept(Sweep sweep) {
    if (!sweep.echo()) {
      paths.computeIfAbsent(sweep.body(), body -> new ArrayList<>()).add(sweep);
    }
  }
}
