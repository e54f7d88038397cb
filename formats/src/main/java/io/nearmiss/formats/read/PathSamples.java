package io.nearmiss.formats.read;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.geometry.Vector3;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Where a body was at a few moments. The moments are drawn by a hash of the time, so bodies that
 * were seen together draw the same ones.
 */
final class PathSamples {
  private static final int SLOTS = 8;

  /** Microseconds. The first pose in such a tick stands for it. */
  private static final long TICK = 100_000;

  private final long[] draws = new long[SLOTS];
  private final double[] places = new double[3 * SLOTS];

  void add(ReceivedPose pose) {
    long mixed = (pose.time() / TICK + 1) * 0x9E3779B97F4A7C15L;
    long draw = ((mixed ^ (mixed >>> 32)) * 0x9E3779B97F4A7C15L) >>> 16;
    int slot = (int) (draw % SLOTS);
    if (draw > draws[slot]) {
      draws[slot] = draw;
      places[3 * slot] = pose.x();
      places[3 * slot + 1] = pose.y();
      places[3 * slot + 2] = pose.z();
    }
  }

  /** The distances between two bodies at the moments that both drew. */
  DoubleStream distancesTo(PathSamples other) {
    return IntStream.range(0, SLOTS)
        .filter(slot -> draws[slot] != 0 && draws[slot] == other.draws[slot])
        .mapToDouble(slot -> at(slot).minus(other.at(slot)).length());
  }

  private Vector3 at(int slot) {
    return new Vector3(places[3 * slot], places[3 * slot + 1], places[3 * slot + 2]);
  }
}
