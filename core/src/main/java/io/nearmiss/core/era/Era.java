package io.nearmiss.core.era;

import static io.nearmiss.core.binary.Fields.readName;
import static io.nearmiss.core.binary.Fields.writeName;

import io.nearmiss.core.scene.GeoOrigin;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.core.space.Grid;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * A stretch of event time whose motion is checked under one scene, on one grid.
 *
 * @param number what sweeps and spans call it; one more than that of the era before
 * @param end a microsecond by which it is over, or {@link #OPEN}
 */
public record Era(int number, Scene scene, Grid grid, long end) {
  /** The end of the current era, and of a former one whose end a stage has yet to learn. */
  public static final long OPEN = Long.MAX_VALUE;

  Era overBy(long time) {
    return new Era(number, scene, grid, Math.min(end, time));
  }

  boolean checksLike(Era other) {
    return scene.fingerprint() == other.scene.fingerprint() && grid.equals(other.grid);
  }

  public void writeTo(DataOutput out) throws IOException {
    SceneSource source = scene.source();
    GeoOrigin origin = source.fallbackOrigin();
    out.writeInt(number);
    writeName(out, source.name());
    writeName(out, source.text());
    out.writeBoolean(origin != null);
    if (origin != null) {
      out.writeDouble(origin.lat());
      out.writeDouble(origin.lon());
      out.writeDouble(origin.alt());
    }
    out.writeDouble(grid.cellSize());
    out.writeLong(end);
  }

  public static Era readFrom(DataInput in) throws IOException {
    int number = in.readInt();
    String name = readName(in);
    String text = readName(in);
    GeoOrigin origin =
        in.readBoolean() ? new GeoOrigin(in.readDouble(), in.readDouble(), in.readDouble()) : null;
    Scene scene = new SceneSource(name, text, origin).parse();
    return new Era(number, scene, new Grid(in.readDouble()), in.readLong());
  }
}
