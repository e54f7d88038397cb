package io.nearmiss.formats.read;

import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * One file to read.
 *
 * @param name as messages give it
 * @param content a regular file, which is a copy if the input was a pipe
 */
record InputFile(String name, Path content) {
  private static final Pattern EXTENSION = Pattern.compile("(?i)(?<=[^/\\\\])(\\.\\w+)?(\\.gz)?$");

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
