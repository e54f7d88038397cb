package io.nearmiss.formats.read;

import io.nearmiss.core.pose.Admission;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.scene.GeoOrigin;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.formats.sort.ExternalSorter;
import java.io.Closeable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Every record of some files, read and sorted. Closing it frees the disk that this took. */
public final class Recording implements Closeable {
  private final ExternalSorter<Reading> sorter;
  private final @Nullable GeoOrigin origin;

  Recording(ExternalSorter<Reading> sorter, @Nullable GeoOrigin origin) {
    this.sorter = sorter;
    this.origin = origin;
  }

  /** Every record once: the unusable ones, then the poses by time. Ties keep the input's order. */
  public Iterator<Reading> readings() {
    return sorter.sorted();
  }

  /** The same records as the monitor's stages get them. */
  public Iterator<Reading> admitted(Scene scene) {
    Admission admission = new Admission(scene);
    Iterator<Reading> readings = readings();
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return readings.hasNext();
      }

      @Override
      public Reading next() {
        return admission.admit(readings.next());
      }
    };
  }

  /** The number of records, usable or not. */
  public long size() {
    return sorter.size();
  }

  /** The scene's origin, or else the one chosen for poses in lat and lon, if there were any. */
  public @Nullable GeoOrigin origin() {
    return origin;
  }

  @Override
  public void close() {
    sorter.close();
  }
}
