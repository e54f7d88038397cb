package io.nearmiss.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;

/** In place of System.out, which would hide a full disk or a closed pipe from checkError. */
final class StandardOutput extends PrintWriter {
  private static final FileOutputStream STREAM = new FileOutputStream(FileDescriptor.out);

  StandardOutput() {
    super(new BufferedWriter(new OutputStreamWriter(STREAM, UTF_8)));
  }

  /** A write to a pipe fails only when its reader has had enough, as {@code head} does. */
  boolean isPipe() {
    try {
      STREAM.getChannel().position();
      return false;
    } catch (IOException cannotSeek) {
      return true;
    }
  }
}
