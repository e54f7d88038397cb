package io.nearmiss.formats.sort;

import java.io.IOException;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;

/** How a sorter keeps items on disk. The bytes never outlive the process. */
public interface Codec<T> {
  void write(T item, Encoder out) throws IOException;

  T read(Decoder in) throws IOException;
}
