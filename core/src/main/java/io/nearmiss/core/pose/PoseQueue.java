package io.nearmiss.core.pose;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A few poses of one body, oldest first, as plain numbers. As objects, a large fleet's would be
 * most of the collector's work. They keep their place in the input, but not their record's bytes.
 */
public final class PoseQueue {
  /** Numbers per pose: its time, position, orientation and place in the input. */
  private static final int STRIDE = 9;

  /** What a body's poses mostly share. */
  private record Names(
      String body, String site, String model, String group, String source, int partition) {
    static Names of(ReceivedPose pose) {
      return new Names(
          pose.body(),
          pose.site(),
          pose.model(),
          pose.group(),
          pose.source().name(),
          pose.source().partition());
    }
  }

  // Both are rings, of a power of two poses.
  private long[] numbers = {};
  private @Nullable Names[] names = {};
  private int first;
  private int size;

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public long time(int index) {
    return numbers[STRIDE * slot(index)];
  }

  public double x(int index) {
    return number(index, 1);
  }

  public double y(int index) {
    return number(index, 2);
  }

  public double z(int index) {
    return number(index, 3);
  }

  public String site(int index) {
    return requireNonNull(names[slot(index)]).site();
  }

  /** The pose at an index. Until the next is added, -1 is the one that was removed last. */
  public ReceivedPose get(int index) {
    Names its = requireNonNull(names[slot(index)]);
    long position = numbers[STRIDE * slot(index) + 8];
    return new ReceivedPose(
        time(index),
        its.body(),
        x(index),
        y(index),
        z(index),
        number(index, 4),
        number(index, 5),
        number(index, 6),
        number(index, 7),
        its.site(),
        its.model(),
        its.group(),
        new RecordSource(its.source(), its.partition(), position, null, null));
  }

  public List<ReceivedPose> toList() {
    return IntStream.range(0, size).mapToObj(this::get).toList();
  }

  public void add(ReceivedPose pose) {
    if (size == names.length) {
      grow();
    }
    Names its = Names.of(pose);
    Names before = names[slot(size - 1)];
    int slot = slot(size++);
    names[slot] = its.equals(before) ? before : its;
    int at = STRIDE * slot;
    numbers[at] = pose.time();
    numbers[at + 1] = Double.doubleToRawLongBits(pose.x());
    numbers[at + 2] = Double.doubleToRawLongBits(pose.y());
    numbers[at + 3] = Double.doubleToRawLongBits(pose.z());
    numbers[at + 4] = Double.doubleToRawLongBits(pose.qx());
    numbers[at + 5] = Double.doubleToRawLongBits(pose.qy());
    numbers[at + 6] = Double.doubleToRawLongBits(pose.qz());
    numbers[at + 7] = Double.doubleToRawLongBits(pose.qw());
    numbers[at + 8] = pose.source().position();
  }

  public ReceivedPose removeFirst() {
    first = slot(1);
    size--;
    return get(-1);
  }

  /** A full ring, twice over, still has its poses in order from the first. */
  private void grow() {
    numbers = Arrays.copyOf(numbers, STRIDE * Math.max(1, 2 * size));
    names = Arrays.copyOf(names, Math.max(1, 2 * size));
    System.arraycopy(numbers, 0, numbers, STRIDE * size, STRIDE * size);
    System.arraycopy(names, 0, names, size, size);
  }

  private double number(int index, int field) {
    return Double.longBitsToDouble(numbers[STRIDE * slot(index) + field]);
  }

  private int slot(int index) {
    return (first + index) & (names.length - 1);
  }
}
