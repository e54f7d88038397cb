package io.nearmiss.formats.write;

import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.schemas.WireFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.ObjLongConsumer;
import java.util.stream.Collectors;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaCompatibility.Incompatibility;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificRecord;

/** Reads Avro container files, written with this version's schema or any compatible one. */
public final class AvroContainer {
  private static final byte[] MAGIC = DataFileConstants.MAGIC;

  private AvroContainer() {}

  public static boolean recognises(byte[] firstBytes) {
    return Arrays.equals(Arrays.copyOf(firstBytes, MAGIC.length), MAGIC);
  }

  /**
   * Passes on each record with its number, from 1, up to the end or to the first damage.
   *
   * @return whether the file was whole
   * @throws UnusableInputException if it holds other records; the message does not name the file
   */
  public static <T extends SpecificRecord> boolean read(
      InputStream bytes, Class<T> type, ObjLongConsumer<T> out) throws IOException {
    WireFormat.trustClasses();
    SpecificDatumReader<T> reader = new SpecificDatumReader<>(type);
    Tail tail = new Tail(bytes);
    try (DataFileStream<T> records = open(tail, reader)) {
      requireCompatible(records.getSchema(), reader.getExpected());
      for (long number = 1; ; number++) {
        T record;
        try {
          if (!records.hasNext()) {
            return tail.endsWithMarker();
          }
          record = records.next();
        } catch (RuntimeException e) {
          // Damaged blocks fail in many ways: in the codec, the decoder or a conversion.
          return false;
        }
        out.accept(record, number);
      }
    }
  }

  private static <T> DataFileStream<T> open(InputStream bytes, SpecificDatumReader<T> reader) {
    try {
      return new DataFileStream<>(bytes, reader);
    } catch (IOException | AvroRuntimeException | UnsupportedOperationException e) {
      String cause = e.getMessage() == null ? "it is cut short" : e.getMessage();
      throw new UnusableInputException("its Avro header cannot be read: " + cause, e);
    }
  }

  private static void requireCompatible(Schema written, Schema wanted) {
    var faults =
        SchemaCompatibility.checkReaderWriterCompatibility(wanted, written)
            .getResult()
            .getIncompatibilities();
    if (!written.getName().equals(wanted.getName())) {
      throw new UnusableInputException(
          "it holds %s records, not %s records".formatted(written.getName(), wanted.getName()));
    }
    if (!faults.isEmpty()) {
      throw new UnusableInputException(
          "its schema does not fit the %s record in: %s"
              .formatted(
                  wanted.getName(),
                  faults.stream()
                      .map(Incompatibility::getMessage)
                      .collect(Collectors.joining("; "))));
    }
  }

  /**
   * Avro takes a cut in the middle of a block for the end. A whole file ends with the marker that
   * closes its header and every block, so this keeps the first and the last bytes.
   */
  private static final class Tail extends InputStream {
    private static final int LONGEST_HEADER = 1 << 20;

    private final InputStream in;
    private final ByteBuffer head = ByteBuffer.allocate(LONGEST_HEADER);
    private final byte[] last = new byte[DataFileConstants.SYNC_SIZE];

    Tail(InputStream in) {
      this.in = in;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int count = in.read(bytes, offset, length);
      if (count > 0) {
        head.put(bytes, offset, Math.min(count, head.remaining()));
        int fresh = Math.min(count, last.length);
        System.arraycopy(last, fresh, last, 0, last.length - fresh);
        System.arraycopy(bytes, offset + count - fresh, last, last.length - fresh, fresh);
      }
      return count;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    boolean endsWithMarker() throws IOException {
      var header = DecoderFactory.get().binaryDecoder(head.array(), null);
      header.skipFixed(MAGIC.length);
      for (long entries = header.readMapStart(); entries > 0; entries = header.mapNext()) {
        for (long i = 0; i < 2 * entries; i++) {
          header.skipBytes();
        }
      }
      byte[] marker = new byte[last.length];
      header.readFixed(marker);
      return Arrays.equals(marker, last);
    }
  }
}
