package io.nearmiss.formats.read;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One file to read.
 *
 * @param name as messages give it
 * @param parts a regular file, which is a copy if the input was a pipe; or a split bag's files
 */
record InputFile(String name, List<Path> parts) {
  private static final Pattern EXTENSION =
      Pattern.compile("(?i)(?<=[^/\\\\])(\\.\\w+)?(\\.gz|\\.zstd?)?$");

  InputFile(String name, Path content) {
    this(name, List.of(content));
  }

  Path content() {
    return parts.get(0);
  }

  String fileName() {
    return String.valueOf(Path.of(name).getFileName());
  }

  /** The body of a file that names none. */
  String stem() {
    return withoutExtension(fileName());
  }

  static String withoutExtension(String name) {
    return EXTENSION.matcher(name).replaceFirst("");
  }
}
