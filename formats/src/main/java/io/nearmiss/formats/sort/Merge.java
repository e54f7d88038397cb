package io.nearmiss.formats.sort;

import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Sorted runs as one. Of equal items, that of the earlier run comes first. */
final class Merge<T> implements Iterator<T> {
  private static final class Cursor<T> {
    final Iterator<T> rest;
    final int run;
    T head;

    Cursor(Iterator<T> items, int run) {
      this.rest = items;
      this.run = run;
      this.head = items.next();
    }
  }

  private final Comparator<Cursor<T>> order;
  private final PriorityQueue<Cursor<T>> waiting;

  /** Kept out of the queue, because nearly sorted input stays on one run for long stretches. */
  private @Nullable Cursor<T> leader;

  Merge(List<Iterator<T>> runs, Comparator<? super T> itemOrder) {
    order =
        (a, b) -> {
          int comparison = itemOrder.compare(a.head, b.head);
          return comparison != 0 ? comparison : Integer.compare(a.run, b.run);
        };
    waiting = new PriorityQueue<>(order);
    for (int i = 0; i < runs.size(); i++) {
      if (runs.get(i).hasNext()) {
        waiting.add(new Cursor<>(runs.get(i), i));
      }
    }
    leader = waiting.poll();
  }

  @Override
  public boolean hasNext() {
    return leader != null;
  }

  @Override
  public T next() {
    Cursor<T> cursor = leader;
    if (cursor == null) {
      throw new NoSuchElementException();
    }
    T item = cursor.head;
    if (!cursor.rest.hasNext()) {
      leader = waiting.poll();
      return item;
    }
    cursor.head = cursor.rest.next();
    if (!waiting.isEmpty() && order.compare(waiting.peek(), cursor) < 0) {
      leader = waiting.poll();
      waiting.add(cursor);
    }
    return item;
  }
}
