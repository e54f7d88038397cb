package io.nearmiss.core.scene;

/** A pattern in which {@code *} stands for any characters and all else for itself. */
public final class Glob {
  /** The text between the stars. */
  private final String[] pieces;

  public Glob(String pattern) {
    pieces = pattern.split("\\*", -1);
  }

  @Override
  public String toString() {
    return String.join("*", pieces);
  }

  /** Taking each piece at its earliest place leaves most room for the rest, so none is retried. */
  public boolean matches(String id) {
    int last = pieces.length - 1;
    if (last == 0) {
      return id.equals(pieces[0]);
    }
    if (!id.startsWith(pieces[0]) || !id.endsWith(pieces[last])) {
      return false;
    }
    int from = pieces[0].length();
    for (int i = 1; i < last; i++) {
      int found = id.indexOf(pieces[i], from);
      if (found < 0) {
        return false;
      }
      from = found + pieces[i].length();
    }
    return from <= id.length() - pieces[last].length();
  }
}
