package io.nearmiss.formats.read;

import io.nearmiss.core.pose.PoseBatch;
import io.nearmiss.core.pose.PoseLimits;
import io.nearmiss.core.pose.ReceivedPose;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Looks over all the poses for what is valid, but more likely misread than true. */
final class Misreadings {
  private static final int MOST_BODIES = 100_000;

  /** Fewer bodies or strides than this show no pattern. */
  private static final int FEW = 5;

  /** Metres. What is tracked on a floor is lower than this, and ranges further. */
  private static final double ROOM = 2.5;

  /** No site is this small in metres, but in degrees it is some 20 km. */
  private static final double DEGREES_EXTENT = 0.2;

  private final Map<String, BodyPath> inThisFile = new HashMap<>();
  private final Map<String, BodyPath> paths = new HashMap<>();
  private final TreeMap<String, String> clashes = new TreeMap<>();

  private final PoseBatch waiting = new PoseBatch();

  void add(ReceivedPose pose) {
    waiting.add(pose);
    if (waiting.isFull()) {
      waiting.drainTo(this::follow);
    }
  }

  private void follow(ReceivedPose pose) {
    if (!Double.isFinite(pose.x() + pose.y() + pose.z())) {
      return;
    }
    BodyPath path = inThisFile.get(pose.body());
    if (path == null) {
      if (inThisFile.size() + paths.size() >= MOST_BODIES || !PoseLimits.fits(pose.body())) {
        return;
      }
      path = new BodyPath(pose);
      inThisFile.put(pose.body(), path);
    }
    path.add(pose);
  }

  void endFile(InputFile file, Notes notes) {

    waiting.drainTo(this::follow);
    inThisFile.values().stream()
        .map(path -> path.restart.where())
        .filter(Objects::nonNull)
        .min(Comparator.comparingLong(pose -> pose.source().position()))
        .ifPresent(
            pose ->
                notes.warn(
                    ("%s:%d: the clock of '%s' restarts and runs over the same times again, so two"
                            + " runs or two bodies were merged. Put each run in a file of its own"
                            + " for replay --each, or name the bodies with --map body=NAME")
                        .formatted(file.name(), pose.source().position(), pose.body())));
    inThisFile.values().stream()
        .map(path -> path.dropout)
        .filter(Objects::nonNull)
        .min(Comparator.comparingLong(pose -> pose.source().position()))
        .ifPresent(
            pose ->
                notes.warn(
                    ("%s:%d: '%s' leaps to 0, 0 and back, as a tag does that loses its fix. Such rows were taken as"
                            + " true; leave them out, or leave their x and y empty")
                        .formatted(file.name(), pose.source().position(), pose.body())));
    inThisFile.forEach(
        (body, path) -> {
          BodyPath earlier = paths.putIfAbsent(body, path);
          if (earlier != null) {
            if (earlier.overlaps(path)) {
              clashes.putIfAbsent(body, earlier.first.source().name() + " and " + file.name());
            }
            earlier.join(path);
          }
        });
    inThisFile.clear();
  }

  void report(boolean axesGiven, Notes notes) {
    if (!clashes.isEmpty()) {
      notes.warn(
          "the id '%s'%s is in both %s over the same time, and is taken as one body."
                  .formatted(
                      clashes.firstKey(),
                      clashes.size() == 1 ? "" : " (like " + (clashes.size() - 1) + " more)",
                      clashes.firstEntry().getValue())
              + " If the files are separate runs, use replay --each; if they show one place at one"
              + " time, --prefix-ids keeps their bodies apart");
    }
    if (looksLikeDegrees()) {
      notes.warn(
          "x and y look like degrees, but were read as lengths; if they are degrees, say so with"
              + " --map lon=x,lat=y, or with lon and lat in --columns");
    }
    if (paths.size() > FEW && total(path -> path.poses) == paths.size() && !isOneMoment()) {
      notes.warn(
          "every pose is of another body, so nothing moves; if the ids only number the rows, name"
              + " the right column with --map body=NAME, or none with --map body=-");
    }
    warnOfLookalikes("ids", "bodies", paths.keySet().stream(), notes);
    warnOfLookalikes(
        "sites",
        "places",
        paths.values().stream().flatMap(path -> Stream.of(path.first.site(), path.last.site())),
        notes);
    if (!axesGiven && looksYUp()) {
      notes.warn(
          "the bodies move in x and z, while y stays near the floor; settle which is up with --axes y-up|z-up");
    }
    warnOfDirections(notes);
    Twins.report(paths.values(), notes);
  }

  private static void warnOfLookalikes(
      String names, String things, Stream<String> all, Notes notes) {
    Map<String, String> spellings = new HashMap<>();
    for (String name : all.distinct().sorted().toList()) {
      String plain = Normalizer.normalize(name, Normalizer.Form.NFKC).replace(" ", "");
      String other = spellings.put(plain.toLowerCase(Locale.ROOT), name);
      if (other != null) {
        notes.warn(
            "the %s '%s' and '%s' differ only in case, spaces or encoding, and are taken as two %s"
                .formatted(names, other, name, things));
        return;
      }
    }
  }

  private void warnOfDirections(Notes notes) {
    long strides = total(path -> path.strides);
    if (strides < FEW || total(path -> path.stridesAlong) * 2 > strides) {
      return;
    }
    if (total(path -> path.stridesByCompass) > 0.8 * (double) strides) {
      notes.warn(
          "the bodies do not face their direction of travel, but would if their angles were"
              + " clockwise from north; if they are, give --compass");
    } else if (total(path -> path.stridesAcross) > 0.8 * (double) strides) {
      notes.warn(
          "the bodies travel sideways; if their front is not along their x, turn the shapes in the"
              + " scene to match");
    }
  }

  private boolean looksYUp() {
    DoubleSummaryStatistics ys = extent(1);
    return ys.getMin() > -0.1 * ROOM
        && ys.getMax() > 0
        && ys.getMax() < ROOM
        && paths.values().stream()
            .anyMatch(
                path ->
                    Math.min(path.extent(0), path.extent(2)) > Math.max(ROOM, 5 * path.extent(1)));
  }

  private boolean isOneMoment() {
    return paths.values().stream().mapToLong(path -> path.first.time()).distinct().count() == 1;
  }

  private long total(ToLongFunction<BodyPath> count) {
    return paths.values().stream().mapToLong(count).sum();
  }

  private boolean looksLikeDegrees() {
    DoubleSummaryStatistics xs = extent(0);
    DoubleSummaryStatistics ys = extent(1);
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

  private DoubleSummaryStatistics extent(int axis) {
    return paths.values().stream()
        .flatMapToDouble(path -> DoubleStream.of(path.bounds[axis], path.bounds[axis + 3]))
        .summaryStatistics();
  }
}
