package io.nearmiss.core.track;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.core.pose.PoseQueue;
import io.nearmiss.core.pose.ReadingFormat;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Model;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.function.BiConsumer;

/**
 * A noisy body's accepted poses that are held back, so that the poses after each can correct it.
 * Which later poses a pose is shown depends on their times alone, never on the watermark.
 */
final class Hindsight {
  /** No pose is held back for longer, in microseconds. */
  static final long LONGEST = 1_000_000;

  /** A pose goes as soon as one this much later has come. */
  private static final long ENOUGH = 750_000;

  /** At high rates this many say enough, and keep the cost of a pose constant. */
  private static final int MOST_POSES = 16;

  /** Positions that are better than this are not held back. */
  private static final double LEAST_NOISE = 0.05;

  private final PoseQueue held = new PoseQueue();

  Hindsight(ReceivedPose newest) {
    // The queue remembers the pose that it gave last.
    held.add(newest);
    held.removeFirst();
  }

  static boolean helps(Model model) {
    return model.noise() >= LEAST_NOISE;
  }

  /** The body's newest accepted pose, which may have been passed over or still be held. */
  ReceivedPose newest() {
    return held.get(held.size() - 1);
  }

  long newestTime() {
    return held.time(held.size() - 1);
  }

  /** The time of the oldest pose that is held, or {@code Long.MAX_VALUE} if none is. */
  long oldest() {
    return held.isEmpty() ? Long.MAX_VALUE : held.time(0);
  }

  /** The watermark at which the oldest pose must go. */
  long due() {
    return held.isEmpty() ? Long.MAX_VALUE : oldest() + LONGEST;
  }

  /** Takes a pose, and gives those that need wait no longer, each with the poses after it. */
  void add(ReceivedPose pose, boolean hold, BiConsumer<ReceivedPose, PoseQueue> use) {
    // Positions on another site say nothing of those before.
    releaseUpTo(
        pose.site().equals(held.site(held.size() - 1)) ? pose.time() - 1 : Long.MAX_VALUE, use);
    held.add(pose);
    while (!held.isEmpty()
        && (!hold || pose.time() >= oldest() + ENOUGH || held.size() > MOST_POSES)) {
      use.accept(held.removeFirst(), held);
    }
  }

  /** Gives the poses to which nothing after a time can add. */
  void releaseUpTo(long time, BiConsumer<ReceivedPose, PoseQueue> use) {
    while (!held.isEmpty() && due() <= time) {
      use.accept(held.removeFirst(), held);
    }
  }

  void writeTo(DataOutput out) throws IOException {
    ReadingFormat.writePose(newest(), out);
    Fields.writeList(out, held.toList(), ReadingFormat::writePose);
  }

  static Hindsight readFrom(DataInput in) throws IOException {
    Hindsight hindsight = new Hindsight(ReadingFormat.readPose(in));
    Fields.readList(in, ReadingFormat::readPose).forEach(hindsight.held::add);
    return hindsight;
  }
}
