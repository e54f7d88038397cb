package io.nearmiss.formats.write;

import io.nearmiss.schemas.Event;
import java.io.IOException;

/** Events in one format. */
interface EventWriter {
  void write(Event event) throws IOException;

  /** Hands on whatever is still buffered. */
  default void flush() throws IOException {}
}
