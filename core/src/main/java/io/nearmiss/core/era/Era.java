package io.nearmiss.core.era;

import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.SerializedScene;
import io.nearmiss.core.scene.StoredScene;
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
    return grid.equals(other.grid) && scene.meansTheSameAs(other.scene);
  }

  public void writeTo(DataOutput out) throws IOException {
    out.writeInt(number);
    SerializedScene.write(scene, out);
    out.writeDouble(grid.cellSize());
    out.writeLong(end);
  }

  public static Era readFrom(DataInput in, int version) throws IOException {
    int number = in.readInt();
    Scene scene = version == 1 ? StoredScene.readText(in) : SerializedScene.read(in);
    return new Era(number, scene, new Grid(in.readDouble()), in.readLong());
  }
}
