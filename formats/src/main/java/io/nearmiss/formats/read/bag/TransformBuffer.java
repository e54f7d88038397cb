package io.nearmiss.formats.read.bag;

import io.nearmiss.formats.read.bag.BagContents.Series;
import io.nearmiss.geometry.Transform;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The recent transforms of the tf tree. Like tf2, it interpolates and never extrapolates. */
final class TransformBuffer {
  /** The longest silence that is bridged, in microseconds: as long as tf2 keeps a transform. */
  static final long LONGEST_GAP = 10_000_000;

  private static final int DEEPEST_TREE = 100;

  /** A pose and the frame that it is in. */
  record Placed(TfFrame frame, Transform pose) {}

  /** The tree was broken at the moment asked for. */
  static final class NotPlacedException extends Exception {
    private static final long serialVersionUID = 1;

    NotPlacedException(String message) {
      super(message, null, false, false);
    }
  }

  private final FrameTree tree;
  private final Map<TfFrame, NavigableMap<Long, Placed>> histories = new HashMap<>();

  TransformBuffer(FrameTree tree) {
    this.tree = tree;
  }

  /** Adds a transform, and forgets those of its frame that no moment from {@code now} on needs. */
  void add(Link link, long time, Transform pose, long now) {
    NavigableMap<Long, Placed> history =
        histories.computeIfAbsent(FrameTree.child(link), frame -> new TreeMap<>());
    history.putIfAbsent(time, new Placed(tree.parent(link), pose));
    Long oldestNeeded = history.floorKey(now);
    while (oldestNeeded != null && history.firstKey() < oldestNeeded) {
      history.pollFirstEntry();
    }
  }

  /** The same pose in the fixed frame, or with none given, in the root above it. */
  Placed express(Placed start, @Nullable TfFrame fixed, long time) throws NotPlacedException {
    Placed raised = raise(start, fixed, time);
    if (fixed == null || raised.frame.equals(fixed)) {
      return raised;
    }
    Placed origin = raise(new Placed(fixed, Transform.IDENTITY), null, time);
    if (!origin.frame.equals(raised.frame)) {
      throw new NotPlacedException(
          "it is in " + raised.frame.label() + ", which has no transform to " + fixed.label());
    }
    return new Placed(fixed, origin.pose.inverse().compose(raised.pose));
  }

  private Placed raise(Placed start, @Nullable TfFrame top, long time) throws NotPlacedException {
    Placed placed = start;
    for (int depth = 0; depth < DEEPEST_TREE; depth++) {
      if (placed.frame.equals(top) || tree.linksAbove(placed.frame).isEmpty()) {
        return placed;
      }
      Placed step = inParent(placed.frame, time);
      placed = new Placed(step.frame, step.pose.compose(placed.pose));
    }
    throw new NotPlacedException("the transforms above " + start.frame.label() + " form a loop");
  }

  private Placed inParent(TfFrame frame, long time) throws NotPlacedException {
    Series constant = tree.constantLink(frame);
    if (constant != null && constant.last != null) {
      return new Placed(tree.parent(constant.link), constant.last);
    }
    NavigableMap<Long, Placed> history = histories.get(frame);
    Map.Entry<Long, Placed> before = history == null ? null : history.floorEntry(time);
    Map.Entry<Long, Placed> after = history == null ? null : history.ceilingEntry(time);
    if (before == null || after == null || after.getKey() - before.getKey() > LONGEST_GAP) {
      throw new NotPlacedException(
          "tf does not place %s at this moment; --fixed-frame %s does without that transform"
              .formatted(frame.label(), frame.name()));
    }
    Placed from = before.getValue();
    Placed to = after.getValue();
    if (before.getKey() == time || !from.frame.equals(to.frame)) {
      return from;
    }
    double fraction = (double) (time - before.getKey()) / (after.getKey() - before.getKey());
    return new Placed(from.frame, Transform.interpolate(from.pose, to.pose, fraction));
  }
}
