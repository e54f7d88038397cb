package io.nearmiss.core.scene;

import io.nearmiss.core.text.SavedText;
import io.nearmiss.core.text.UnusableInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a scene's text in whichever encoding an editor saved it. */
final class SceneFile {
  private SceneFile() {}

  static String read(Path file) {
    Complaints complaints = new Complaints(file.toString());
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(SceneLimits.FILE_BYTES + 1);
    } catch (IOException e) {
      throw complaints.refusal(Node.NO_LINE, "cannot read the scene: " + cause(e, file));
    }
    if (bytes.length > SceneLimits.FILE_BYTES) {
      throw tooLarge(complaints);
    }
    return SavedText.decode(bytes);
  }

  static UnusableInputException tooLarge(Complaints complaints) {
    return complaints.refusal(
        Node.NO_LINE, "a scene may be at most " + (SceneLimits.FILE_BYTES >> 20) + " MiB");
  }

  private static String cause(IOException e, Path file) {
    if (e instanceof NoSuchFileException) {
      return "no such file";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    return Files.isDirectory(file) ? "it is a folder" : String.valueOf(e.getMessage());
  }
}
