package io.nearmiss.formats.read;

import io.nearmiss.core.text.Printable;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the user is told of the input. What holds for many files is said once. */
final class Notes {
  private static final int MOST_NAMED = 3;

  private record Note(boolean isWarning, String text) {}

  private final Map<Note, Set<String>> files = new LinkedHashMap<>();

  void about(InputFile file, String text) {
    filesOf(new Note(false, text)).add(file.name());
  }

  void warnAbout(InputFile file, String text) {
    filesOf(new Note(true, text)).add(file.name());
  }

  void add(String text) {
    filesOf(new Note(false, text));
  }

  void warn(String text) {
    filesOf(new Note(true, text));
  }

  void printTo(PrintWriter out) {
    files.forEach(
        (note, names) -> {
          String subject = names.isEmpty() ? "" : some(new ArrayList<>(names)) + ": ";
          out.println(Printable.of((note.isWarning ? "warning: " : "") + subject + note.text));
        });
    out.flush();
  }

  static String some(List<String> names) {
    return names.size() <= MOST_NAMED
        ? String.join(", ", names)
        : names.get(0) + " and " + (names.size() - 1) + " more";
  }

  private Set<String> filesOf(Note note) {
    return files.computeIfAbsent(note, unused -> new LinkedHashSet<>());
  }
}
