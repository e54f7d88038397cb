package io.nearmiss.formats.read;

import io.nearmiss.core.pose.ReceivedPose;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds two bodies whose paths are too alike to be believed. */
final class Twins {
  /** Metres. Bodies that start this close start on one spot. */
  private static final double SPOT = 0.02;

  /** Metres. Parts of one vehicle are within this of each other. */
  private static final double REACH = 0.5;

  /** Microseconds. */
  private static final long SAME_MOMENT = 500_000;

  /** In order of x, each body is held against this many, which bounds the work in a crowd. */
  private static final int NEIGHBOURS = 200;

  private Twins() {}

  static void report(Collection<BodyPath> paths, Notes notes) {
    List<BodyPath> byX =
        paths.stream()
            .filter(path -> path.poses > 1)
            .sorted(
                Comparator.comparingDouble((BodyPath path) -> path.first.x())
                    .thenComparing(path -> path.first.body()))
            .toList();
    String parts = firstPair(byX, Twins::neverPart);
    if (parts != null) {
      notes.warn(
          parts
              + " move together throughout; if they are one vehicle, choose one with --body"
              + " (in a bag, --body-frame or --ros-topic)");
    }
    String spot = firstPair(byX, (a, b) -> startOnOneSpot(a, b) && !neverPart(a, b));
    if (spot != null) {
      notes.warn(
          spot
              + " start on one spot. If each counts from its own start, give --own-origins and"
              + " place them with the scene's frames; if they had no fix yet, start later with --from");
    }
  }

  private static @Nullable String firstPair(
      List<BodyPath> byX, BiPredicate<BodyPath, BodyPath> alike) {
    for (int i = 0; i < byX.size(); i++) {
      BodyPath a = byX.get(i);
      for (BodyPath b : byX.subList(i + 1, Math.min(byX.size(), i + NEIGHBOURS))) {
        if (b.first.x() - a.first.x() > REACH) {
          break;
        }
        if (a.first.site().equals(b.first.site()) && a.overlaps(b) && alike.test(a, b)) {
          return "'" + a.first.body() + "' and '" + b.first.body() + "'";
        }
      }
    }
    return null;
  }

  /** Bodies may enter by one gate in turn, but not at once, and 0, 0 is seldom a gate. */
  private static boolean startOnOneSpot(BodyPath a, BodyPath b) {
    boolean atZero = Math.abs(a.first.x()) < SPOT && Math.abs(a.first.y()) < SPOT;
    return distance(a.first, b.first) < SPOT && (atZero || together(a.first, b.first));
  }

  private static boolean neverPart(BodyPath a, BodyPath b) {
    double gap = distance(a.first, b.first);
    return gap <= REACH
        && together(a.first, b.first)
        && together(a.last, b.last)
        && Math.abs(distance(a.last, b.last) - gap) < SPOT
        && Math.max(a.bounds[2] - a.bounds[0], a.bounds[3] - a.bounds[1])
                + Math.abs(a.last.z() - a.first.z())
            > REACH
        && IntStream.range(0, a.bounds.length)
            .allMatch(i -> Math.abs(a.bounds[i] - b.bounds[i]) < gap + SPOT);
  }

  private static boolean together(ReceivedPose a, ReceivedPose b) {
    return Math.abs(a.time() - b.time()) <= SAME_MOMENT;
  }

  private static double distance(ReceivedPose a, ReceivedPose b) {
    return Math.hypot(Math.hypot(a.x() - b.x(), a.y() - b.y()), a.z() - b.z());
  }
}
