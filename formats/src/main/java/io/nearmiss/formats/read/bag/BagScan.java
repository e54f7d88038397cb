package io.nearmiss.formats.read.bag;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.nearmiss.core.text.UnusableInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One pass over the messages of a bag, through all its files, whichever storage they have. */
final class BagScan {
  private static final int LARGEST_MESSAGE = 16 << 20;

  private static final byte[] ZSTD_MAGIC = {0x28, (byte) 0xB5, 0x2F, (byte) 0xFD};

  /** One file of a bag, out of any compression. */
  record Part(String name, Path content) {}

  private final Predicate<Channel> wanted;
  private final Consumer<Message> out;
  private long messages;

  private BagScan(Predicate<Channel> wanted, Consumer<Message> out) {
    this.wanted = wanted;
    this.out = out;
  }

  /**
   * Hands on each message whose channel is wanted, and passes over the rest unread.
   *
   * @return the names of the files that were cut short
   */
  static List<String> run(List<Part> parts, Predicate<Channel> wanted, Consumer<Message> out) {
    BagScan scan = new BagScan(wanted, out);
    List<String> cutShort = new ArrayList<>();
    for (Part part : parts) {
      if (!scan.read(part)) {
        cutShort.add(part.name);
      }
    }
    return cutShort;
  }

  static void checkSize(Channel channel, long bytes) throws IOException {
    if (bytes > LARGEST_MESSAGE) {
      throw new IOException("a message on " + channel.topic() + " is larger than 16 MiB");
    }
  }

  /** Counts a message, and says whether to {@link #accept} it. */
  boolean next(Channel channel) {
    messages++;
    return wanted.test(channel);
  }

  void accept(Channel channel, long logTime, byte[] stored) {
    out.accept(new Message(channel, messages, logTime, unpacked(stored)));
  }

  private boolean read(Part part) {
    try (InputStream in = Files.newInputStream(part.content)) {
      byte[] first = in.readNBytes(SqliteFile.HEADER_BYTES);
      // A recorder that is killed as it begins a new part leaves that empty.
      return first.length > 0
          && (SqliteFile.isMagic(first)
              ? SqliteFile.scan(part.content, first, this)
              : McapFile.scan(part.content, part.name, this));
    } catch (IOException e) {
      throw new UnusableInputException("cannot read " + part.name + ": " + e.getMessage(), e);
    }
  }

  /** A bag may compress each message by itself. CDR begins with a zero, so the magic is sure. */
  private static byte[] unpacked(byte[] stored) {
    if (!Arrays.equals(Arrays.copyOf(stored, ZSTD_MAGIC.length), ZSTD_MAGIC)) {
      return stored;
    }
    try (InputStream in = new ZstdInputStreamNoFinalizer(new ByteArrayInputStream(stored))) {
      return in.readNBytes(LARGEST_MESSAGE);
    } catch (IOException e) {
      return stored; // The decoder rejects this one message.
    }
  }
}
