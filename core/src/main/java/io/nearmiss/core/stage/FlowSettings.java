package io.nearmiss.core.stage;

import io.nearmiss.core.era.Eras;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.UnusableInputException;
import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the three stages need to know.
 *
 * @param cellSize metres; null lets the scene decide
 * @param reorder how long each pose waits for older ones of its body
 * @param lateness how far the source keeps the watermark behind what it has read everywhere
 */
public record FlowSettings(
    Scene scene, @Nullable Double cellSize, Duration reorder, Duration lateness)
    implements Serializable {
  private static final double LEAST_CELL_SIZE = 0.1;

  public FlowSettings {
    if (cellSize != null && !(cellSize >= LEAST_CELL_SIZE && Double.isFinite(cellSize))) {
      throw new UnusableInputException(
          "--cell-size must be at least " + LEAST_CELL_SIZE + " m, not " + cellSize);
    }
  }

  /** For a source that gives its poses in order of time. */
  public static FlowSettings inOrder(Scene scene, @Nullable Double cellSize) {
    return new FlowSettings(scene, cellSize, Duration.ZERO, Duration.ZERO);
  }

  /** The cell size that is used. */
  public double resolvedCellSize() {
    return eras().current().grid().cellSize();
  }

  Eras eras() {
    return Eras.of(scene, cellSize);
  }
}
