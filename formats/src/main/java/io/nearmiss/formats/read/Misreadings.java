package io.nearmiss.formats.read;

import io.nearmiss.core.pose.ReceivedPose;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;

/** Looks over all the poses for signs of a misreading that no single file shows. */
final class Misreadings {
  private static final int MOST_BODIES = 200_000;

  /** No site is this small in metres, but in degrees it is some 20 km. */
  private static final double DEGREES_EXTENT = 0.2;

  private record Presence(String file, LongSummaryStatistics times) {}

  private final boolean severalFiles;
  private final DoubleSummaryStatistics xs = new DoubleSummaryStatistics();
  private final DoubleSummaryStatistics ys = new DoubleSummaryStatistics();
  private final Map<String, LongSummaryStatistics> inThisFile = new HashMap<>();
  private final Map<String, Presence> inEarlierFiles = new HashMap<>();
  private final TreeMap<String, String> clashes = new TreeMap<>();

  Misreadings(boolean severalFiles) {
    this.severalFiles = severalFiles;
  }

  void add(ReceivedPose pose) {
    if (Double.isFinite(pose.x() + pose.y())) {
      xs.accept(pose.x());
      ys.accept(pose.y());
    }
    if (severalFiles && inThisFile.size() + inEarlierFiles.size() < MOST_BODIES) {
      inThisFile
          .computeIfAbsent(pose.body(), id -> new LongSummaryStatistics())
          .accept(pose.time());
    }
  }

  void endFile(String file) {
    inThisFile.forEach(
        (body, times) -> {
          Presence earlier = inEarlierFiles.put(body, new Presence(file, times));
          if (earlier != null
              && earlier.times.getMin() < times.getMax()
              && times.getMin() < earlier.times.getMax()) {
            clashes.putIfAbsent(body, earlier.file + " and " + file);
          }
        });
    inThisFile.clear();
  }

  void report(Notes notes) {
    if (!clashes.isEmpty()) {
      notes.warn(
          "the id '%s'%s is in both %s over the same time, and is taken as one body;"
                  .formatted(
                      clashes.firstKey(),
                      clashes.size() == 1 ? "" : " (like " + (clashes.size() - 1) + " more)",
                      clashes.firstEntry().getValue())
              + " --prefix-ids keeps each file's bodies apart");
    }
    if (looksLikeDegrees()) {
      notes.warn(
          "x and y look like degrees, but were read as lengths; if they are degrees, say so with"
              + " --map lon=x,lat=y, or with lon and lat in --columns");
    }
  }

  private boolean looksLikeDegrees() {
    double extent = Math.max(xs.getMax() - xs.getMin(), ys.getMax() - ys.getMin());
    double x = Math.abs(xs.getAverage());
    double y = Math.abs(ys.getAverage());
    return extent > 0
        && extent < DEGREES_EXTENT
        && Math.max(x, y) > 1
        && Math.max(x, y) <= 180
        && Math.min(x, y) > 0
        && Math.min(x, y) <= 90;
  }
}
