package io.nearmiss.app.record;

import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.write.AtomicFile;
import io.nearmiss.schemas.Pose;
import io.nearmiss.schemas.WireFormat;
import java.io.BufferedInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.file.SeekableFileInput;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;
import org.jspecify.annotations.Nullable;

/**
 * An Avro container of poses that grows in place, so that it is readable however its writer ends. A
 * file that is there already is replaced only when the first pose comes.
 */
public final class PoseJournal implements AutoCloseable {
  private final Path file;
  private final AtomicFile empty;
  private @Nullable DataFileWriter<Pose> writer;

  public PoseJournal(Path file) {
    if (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file)) {
      throw new UnusableInputException("cannot record into " + file + ": it is not a plain file");
    }
    WireFormat.trustClasses();
    this.file = file;
    this.empty = AtomicFile.create(file);
  }

  public void append(Pose pose) {
    try {
      if (writer == null) {
        newWriter().create(Pose.getClassSchema(), empty.stream()).close();
        empty.commit();
        try (SeekableFileInput header = new SeekableFileInput(file.toFile())) {
          // Unlike a channel, this stream stays open when its thread is interrupted.
          writer = newWriter().appendTo(header, new FileOutputStream(file.toFile(), true));
        }
      }
      writer.append(pose);
    } catch (IOException e) {
      throw fault(e);
    }
  }

  /** Hands what was appended to the operating system. */
  public void flush() {
    try {
      if (writer != null) {
        writer.flush();
      }
    } catch (IOException e) {
      throw fault(e);
    }
  }

  @Override
  public void close() {
    try (empty) {
      if (writer != null) {
        writer.close();
      }
    } catch (IOException e) {
      throw fault(e);
    }
  }

  /** Once the file is closed, takes out the poses with these rising numbers. Returns how many. */
  long remove(Iterator<Long> numbers) {
    long removed = 0;
    try (AtomicFile copy = AtomicFile.create(file);
        var all =
            new DataFileStream<>(
                new BufferedInputStream(Files.newInputStream(file)),
                new SpecificDatumReader<>(Pose.class));
        DataFileWriter<Pose> kept = newWriter().create(Pose.getClassSchema(), copy.stream())) {
      long unwanted = numbers.hasNext() ? numbers.next() : -1;
      for (long number = 0; all.hasNext(); number++) {
        Pose pose = all.next();
        if (number == unwanted) {
          removed++;
          unwanted = numbers.hasNext() ? numbers.next() : -1;
        } else {
          kept.append(pose);
        }
      }
      kept.close();
      copy.commit();
    } catch (IOException e) {
      throw fault(e);
    }
    return removed;
  }

  private static DataFileWriter<Pose> newWriter() {
    return new DataFileWriter<>(new SpecificDatumWriter<>(Pose.class));
  }

  private UncheckedIOException fault(IOException cause) {
    return new UncheckedIOException("cannot write " + file + ": " + cause.getMessage(), cause);
  }
}
