package io.nearmiss.core.scene;

import io.nearmiss.core.text.SavedText;
import io.nearmiss.core.text.UnusableInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Opens the files that a scene is read from, and keeps the list of them. */
final class SceneFiles {
  /** A file that a scene names, with what words the complaints about it. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Named(Path path, Complaints complaints, byte[] bytes) {
    String text() {
      return SavedText.decode(bytes);
    }
  }

  private final Set<Path> tried = new LinkedHashSet<>();

  /** Every file asked for so far, also one that could not be read. */
  List<Path> tried() {
    return List.copyOf(tried);
  }

  String readScene(Path file) {
    Complaints complaints = new Complaints(file.toString());
    return SavedText.decode(
        read(
            file,
            SceneLimits.FILE_BYTES,
            cause -> complaints.refusal(Node.NO_LINE, "cannot read the scene: " + cause),
            () -> tooLarge(complaints)));
  }

  /** Reads the file that a value names, relative to the file in which that value stands. */
  Named read(Field name, int mostBytes) {
    Path file = pathOf(name);
    Function<String, UnusableInputException> refusal =
        cause -> name.refusal("cannot read " + file + ": " + cause);
    return new Named(
        file,
        name.complaints().about(file),
        read(
            file,
            mostBytes,
            refusal,
            () -> refusal.apply("it is larger than the limit of " + (mostBytes >> 20) + " MiB")));
  }

  static Path pathOf(Field name) {
    String text = name.scalar().orElseThrow(() -> name.expected("the path of a file"));
    try {
      return Path.of(name.complaints().file()).resolveSibling(text.replace('\\', '/'));
    } catch (InvalidPathException e) {
      throw name.expected("the path of a file");
    }
  }

  static UnusableInputException tooLarge(Complaints complaints) {
    return complaints.refusal(
        Node.NO_LINE, "a scene may be at most " + (SceneLimits.FILE_BYTES >> 20) + " MiB");
  }

  private byte[] read(
      Path file,
      int mostBytes,
      Function<String, UnusableInputException> unreadable,
      Supplier<UnusableInputException> tooLarge) {
    tried.add(file);
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(mostBytes + 1);
      if (bytes.length > mostBytes) {
        throw tooLarge.get();
      }
      return bytes;
    } catch (IOException e) {
      throw unreadable.apply(cause(e, file));
    }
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
