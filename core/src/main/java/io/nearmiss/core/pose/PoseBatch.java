package io.nearmiss.core.pose;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Holds poses back, to give each body's close together and in their order. Taken by time, every
 * pose of a large fleet would find its body's state gone from the processor's cache.
 */
public final class PoseBatch {
  private static final int FULL = 1 << 17;
  private static final int SHARE_BITS = 10;

  /** Each holds the poses of a few bodies. */
  private final List<List<ReceivedPose>> shares = new ArrayList<>();

  private int size;

  @SuppressWarnings("UnusedVariable") // Writing it keeps the compiler from dropping the reads.
  private long prefetched;

  public PoseBatch() {
    while (shares.size() < 1 << SHARE_BITS) {
      shares.add(new ArrayList<>());
    }
  }

  public void add(ReceivedPose pose) {
    shares.get((pose.body().hashCode() * 0x9E3779B1) >>> (Integer.SIZE - SHARE_BITS)).add(pose);
    size++;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public boolean isFull() {
    return size >= FULL;
  }

  /** Gives all the poses, and is then empty. */
  public void drainTo(Consumer<ReceivedPose> out) {
    for (int i = 0; size > 0; i++) {
      List<ReceivedPose> share = shares.get(i);
      prefetch(share);
      share.forEach(out);
      size -= share.size();
      share.clear();
    }
  }

  /** In so short a loop, the processor waits for many poses at once instead of each in turn. */
  private void prefetch(List<ReceivedPose> poses) {
    long sum = 0;
    for (int i = 0; i < poses.size(); i++) {
      ReceivedPose pose = poses.get(i);
      sum += pose.time() + pose.source().arrival() + pose.body().length();
    }
    prefetched = sum;
  }
}
