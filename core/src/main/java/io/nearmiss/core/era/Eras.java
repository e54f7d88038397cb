package io.nearmiss.core.era;

import io.nearmiss.core.rules.Padding;
import io.nearmiss.core.rules.PairRules;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.space.Grid;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The current {@link Era}, after those that a stage may still meet. One per thread.
 *
 * <p>When a job stops, its bodies have been swept up to different moments. A new scene therefore
 * takes over at one moment beyond them all, and the stragglers are checked under the old one until
 * then. Only the first stage knows that moment; the others learn a bound from what it sends.
 */
public final class Eras {
  /** Oldest first. */
  private final List<Era> eras;

  private Eras(List<Era> eras) {
    this.eras = eras;
  }

  /** One era for all time. The cell size is in metres, and null lets the scene decide it. */
  public static Eras of(Scene scene, @Nullable Double cellSize) {
    Grid grid =
        new Grid(cellSize != null ? cellSize : Padding.suitableCellSize(new PairRules(scene)));
    return new Eras(List.of(new Era(0, scene, grid, Era.OPEN)));
  }

  /**
   * The current scene and grid as they follow on from saved eras.
   *
   * @param changeover when they take over if they differ from the saved ones, or {@link Era#OPEN}
   * @param checkedTo a time before which no motion is left to check; earlier eras over by then are
   *     dropped
   */
  public Eras after(List<Era> saved, long changeover, long checkedTo) {
    if (saved.isEmpty()) {
      return this;
    }
    List<Era> all = new ArrayList<>(saved);
    Era last = all.remove(all.size() - 1);
    boolean changed = differsFrom(saved);
    while (!all.isEmpty() && all.get(0).end() <= checkedTo) {
      all.remove(0);
    }
    if (changed) {
      all.add(last.overBy(changeover));
    }
    int number = last.number() + (changed ? 1 : 0);
    all.add(new Era(number, current().scene(), current().grid(), Era.OPEN));
    return new Eras(all);
  }

  /** Whether the current scene's meaning, or the cell size, is not the one last saved. */
  public boolean differsFrom(List<Era> saved) {
    return !saved.isEmpty() && !saved.get(saved.size() - 1).checksLike(current());
  }

  public Era current() {
    return eras.get(eras.size() - 1);
  }

  /** The era that a restore has just ended. */
  public Era previous() {
    return eras.get(eras.size() - 2);
  }

  /** The era that holds a moment. Only the first stage can tell. */
  public Era at(long time) {
    for (int i = 0; i < eras.size() - 1; i++) {
      if (time < eras.get(i).end()) {
        return eras.get(i);
      }
    }
    return current();
  }

  /** Learns that an era holds a moment, so that those before it are over by then. */
  public void learn(int number, long time) {
    for (int i = 0; eras.get(i).number() < number; i++) {
      if (time < eras.get(i).end()) {
        eras.set(i, eras.get(i).overBy(time));
      }
    }
  }

  /** Makes one thing for each era, to be looked up by the era's number. */
  public <T> IntFunction<T> each(Function<Era, T> make) {
    List<T> made = eras.stream().map(make).toList();
    int first = eras.get(0).number();
    return number -> made.get(number - first);
  }

  /** What to save. */
  public List<Era> all() {
    return List.copyOf(eras);
  }
}
