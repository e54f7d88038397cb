package io.nearmiss.job.scene;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.job.text.UnusableInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a scene's text in whichever encoding an editor saved it. */
final class SceneFile {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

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
    String text = decode(bytes);
    return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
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

  // A scene starts with an ASCII character, so a zero byte gives UTF-16 away even with no mark.
  private static String decode(byte[] bytes) {
    if (bytes.length >= 2) {
      if (bytes[0] == 0 || (bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF)) {
        return new String(bytes, UTF_16BE);
      }
      if (bytes[1] == 0 || (bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE)) {
        return new String(bytes, UTF_16LE);
      }
    }
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      return new String(bytes, Charset.forName("windows-1252"));
    }
  }
}
