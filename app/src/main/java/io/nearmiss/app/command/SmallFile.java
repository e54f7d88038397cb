package io.nearmiss.app.command;

import io.nearmiss.core.text.SavedText;
import io.nearmiss.core.text.UnusableInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that a flag names, and that holds a secret or a certificate. */
public final class SmallFile {
  private static final int MOST_BYTES = 1 << 20;

  private SmallFile() {}

  /** The text, without the space around it. No error quotes it. */
  public static String read(Path file, String option) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new UnusableInputException(option + ": " + file + " is larger than 1 MiB");
      }
      return SavedText.decode(bytes).strip();
    } catch (IOException e) {
      throw new UnusableInputException(
          option + ": " + (Files.exists(file) ? "cannot read " : "there is no file ") + file, e);
    }
  }
}
