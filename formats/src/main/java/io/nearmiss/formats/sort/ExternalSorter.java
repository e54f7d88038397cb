package io.nearmiss.formats.sort;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort of any number of items in bounded memory. Few items never touch the disk, and items
 * that arrive in order make one run, which needs no merging.
 */
public final class ExternalSorter<T> implements Closeable {
  private static final int ITEMS_IN_MEMORY = 1 << 16;
  private static final int WIDEST_MERGE = 512;

  private final Comparator<? super T> order;
  private final Codec<T> codec;
  private final int itemsInMemory;
  private final int widestMerge;
  private final List<T> held = new ArrayList<>();
  private @Nullable RunFile<T> file;
  private @Nullable T lastWritten;
  private long size;

  public ExternalSorter(Comparator<? super T> order, Codec<T> codec) {
    this(order, codec, ITEMS_IN_MEMORY, WIDEST_MERGE);
  }

  ExternalSorter(Comparator<? super T> order, Codec<T> codec, int itemsInMemory, int widestMerge) {
    this.order = order;
    this.codec = codec;
    this.itemsInMemory = itemsInMemory;
    this.widestMerge = widestMerge;
  }

  /** Adds an item, which must not change afterwards. */
  public void add(T item) {
    held.add(item);
    size++;
    if (held.size() == itemsInMemory) {
      spill(held);
      held.clear();
    }
  }

  public long size() {
    return size;
  }

  /** All the items in order. It can be called again; adding an item spoils earlier iterators. */
  public Iterator<T> sorted() {
    held.sort(order);
    Iterator<T> inMemory = Collections.unmodifiableList(held).iterator();
    if (file == null) {
      return inMemory;
    }
    try {
      while (file.runs() > widestMerge) {
        file = mergedInGroups(file);
        lastWritten = null;
      }
    } catch (IOException e) {
      throw diskFault(e);
    }
    List<Iterator<T>> runs = readRuns(file, 0, file.runs());
    runs.add(inMemory);
    return new Merge<>(runs, order);
  }

  @Override
  public void close() {
    held.clear();
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw diskFault(e);
    }
  }

  private void spill(List<T> batch) {
    batch.sort(order);
    try {
      if (file == null) {
        file = new RunFile<>(codec);
      }
      file.append(
          batch.iterator(), lastWritten != null && order.compare(lastWritten, batch.get(0)) <= 0);
    } catch (IOException e) {
      throw diskFault(e);
    }
    lastWritten = batch.get(batch.size() - 1);
  }

  private RunFile<T> mergedInGroups(RunFile<T> narrow) throws IOException {
    try (narrow) {
      RunFile<T> wide = new RunFile<>(codec);
      for (int first = 0; first < narrow.runs(); first += widestMerge) {
        int end = Math.min(first + widestMerge, narrow.runs());
        wide.append(new Merge<>(readRuns(narrow, first, end), order), false);
      }
      return wide;
    }
  }

  private List<Iterator<T>> readRuns(RunFile<T> from, int first, int end) {
    List<Iterator<T>> runs = new ArrayList<>();
    for (int i = first; i < end; i++) {
      runs.add(from.read(i));
    }
    return runs;
  }

  private static UncheckedIOException diskFault(IOException cause) {
    return new UncheckedIOException(
        "cannot sort in %s (%s); name a folder with room in NEARMISS_JAVA_OPTS=-Djava.io.tmpdir=DIR"
            .formatted(System.getProperty("java.io.tmpdir"), cause.getMessage()),
        cause);
  }
}
