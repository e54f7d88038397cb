package io.nearmiss.geometry;

import java.util.Arrays;

/** A binary heap of face numbers by offset, least first, which boxes nothing. */
final class FaceQueue {
  private int[] faces = {};
  private double[] offsets = {};
  private int size;

  void clear() {
    size = 0;
  }

  boolean isEmpty() {
    return size == 0;
  }

  void add(int face, double offset) {
    if (size == faces.length) {
      faces = Arrays.copyOf(faces, Math.max(32, 2 * size));
      offsets = Arrays.copyOf(offsets, faces.length);
    }
    int at = size++;
    while (at > 0 && offsets[(at - 1) >> 1] > offset) {
      at = fill(at, (at - 1) >> 1);
    }
    faces[at] = face;
    offsets[at] = offset;
  }

  int removeLeast() {
    int least = faces[0];
    int last = --size;
    int at = 0;
    for (int child = 1; child < last; child = 2 * at + 1) {
      child += offsets[child + 1] < offsets[child] ? 1 : 0;
      if (offsets[child] >= offsets[last]) {
        break;
      }
      at = fill(at, child);
    }
    fill(at, last);
    return least;
  }

  /** Moves an entry into a hole, and returns the hole that it leaves. */
  private int fill(int hole, int from) {
    faces[hole] = faces[from];
    offsets[hole] = offsets[from];
    return from;
  }
}
