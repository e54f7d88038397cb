package io.nearmiss.core.space;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** A fixed tree over things that never move, laid out in depth-first order in flat arrays. */
public final class BoundsTree<T> {
  private record Entry<T>(T item, Bounds bounds) {}

  private final double[] boxes;

  /** For each node, the first node after its subtree. */
  private final int[] after;

  /** For each node, its leftmost item; a leaf's own. */
  private final List<T> items = new ArrayList<>();

  public BoundsTree(List<T> things, Function<T, Bounds> boundsOf) {
    int nodes = Math.max(0, 2 * things.size() - 1);
    boxes = new double[6 * nodes];
    after = new int[nodes];
    List<Entry<T>> entries = new ArrayList<>();
    things.forEach(thing -> entries.add(new Entry<>(thing, boundsOf.apply(thing))));
    if (nodes > 0) {
      build(entries);
    }
  }

  public void forEachMeeting(Bounds bounds, Consumer<T> found) {
    for (int leaf = nextLeaf(0, bounds); leaf < after.length; leaf = nextLeaf(leaf + 1, bounds)) {
      found.accept(items.get(leaf));
    }
  }

  public boolean meetsAny(Bounds bounds) {
    return nextLeaf(0, bounds) < after.length;
  }

  /** The first leaf from a node on that meets the bounds, or the number of nodes. */
  @SuppressWarnings("ShortCircuitBoolean") // Which comparison fails is a coin toss.
  private int nextLeaf(int first, Bounds bounds) {
    int node = first;
    while (node < after.length) {
      int at = 6 * node;
      boolean meets =
          boxes[at] <= bounds.maxX()
              & boxes[at + 1] <= bounds.maxY()
              & boxes[at + 3] >= bounds.minX()
              & boxes[at + 4] >= bounds.minY()
              & boxes[at + 2] <= bounds.maxZ()
              & boxes[at + 5] >= bounds.minZ();
      if (meets && after[node] == node + 1) {
        break;
      }
      node = meets ? node + 1 : after[node];
    }
    return node;
  }

  private void build(List<Entry<T>> entries) {
    Bounds all = entries.stream().map(Entry::bounds).reduce(Bounds::union).orElseThrow();
    int node = items.size();
    double[] box = {all.minX(), all.minY(), all.minZ(), all.maxX(), all.maxY(), all.maxZ()};
    System.arraycopy(box, 0, boxes, 6 * node, 6);
    items.add(entries.get(0).item());
    if (entries.size() > 1) {
      entries.sort(alongWidestSpread(entries));
      build(entries.subList(0, entries.size() / 2));
      build(entries.subList(entries.size() / 2, entries.size()));
    }
    after[node] = items.size();
  }

  // By the spread of the centres, so that one long wall does not choose the axis for all.
  private static <T> Comparator<Entry<T>> alongWidestSpread(List<Entry<T>> entries) {
    Bounds centres = entries.stream().map(BoundsTree::centre).reduce(Bounds::union).orElseThrow();
    return centres.maxX() - centres.minX() >= centres.maxY() - centres.minY()
        ? Comparator.comparingDouble(entry -> entry.bounds().minX() + entry.bounds().maxX())
        : Comparator.comparingDouble(entry -> entry.bounds().minY() + entry.bounds().maxY());
  }

  private static Bounds centre(Entry<?> entry) {
    Bounds box = entry.bounds();
    return Bounds.ofPoint((box.minX() + box.maxX()) / 2, (box.minY() + box.maxY()) / 2, 0);
  }
}
