package io.nearmiss.core.scene;

import io.nearmiss.core.text.UnusableInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Words the refusals of one document, and gathers its warnings. */
final class Complaints {
  private static final int WARNINGS_KEPT = 20;
  private static final int QUOTED_LENGTH = 60;

  private final String file;
  private final Warnings warnings;

  /** Those of a document, and of the files that it names. */
  private static final class Warnings {
    final List<String> kept = new ArrayList<>();
    int leftOut;
  }

  /** The file's name may be empty, for a document that the caller will name. */
  Complaints(String file) {
    this(file, new Warnings());
  }

  private Complaints(String file, Warnings warnings) {
    this.file = file;
    this.warnings = warnings;
  }

  String file() {
    return file;
  }

  /** For a file that this document names. Its warnings join this document's. */
  Complaints about(Path named) {
    return new Complaints(named.toString(), warnings);
  }

  UnusableInputException refusal(int line, String cause) {
    return new UnusableInputException(placed(line, cause));
  }

  void warn(int line, String cause) {
    if (warnings.kept.size() < WARNINGS_KEPT) {
      warnings.kept.add(placed(line, cause));
    } else {
      warnings.leftOut++;
    }
  }

  List<String> warnings() {
    List<String> all = new ArrayList<>(warnings.kept);
    if (warnings.leftOut > 0) {
      all.add(placed(Node.NO_LINE, "and " + warnings.leftOut + " more warnings"));
    }
    return all;
  }

  static String quote(String text) {
    return "'"
        + (text.length() > QUOTED_LENGTH ? text.substring(0, QUOTED_LENGTH) + "..." : text)
        + "'";
  }

  private String placed(int line, String cause) {
    String place = line == Node.NO_LINE ? file : file + ", line " + line;
    return visible(place.isEmpty() ? cause : place + ": " + cause);
  }

  /** Spells out what a terminal would obey or hide, such as an escape or a no-break space. */
  private static String visible(String text) {
    StringBuilder shown = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> shown.append(isInvisible(c) ? "<U+%04X>".formatted(c) : Character.toString(c)));
    return shown.toString();
  }

  static boolean isInvisible(int codePoint) {
    return Character.isISOControl(codePoint)
        || Character.getType(codePoint) == Character.FORMAT
        || (Character.isSpaceChar(codePoint) && codePoint != ' ');
  }
}
