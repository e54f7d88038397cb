package io.nearmiss.app.output;

import io.nearmiss.schemas.Event;
import java.io.IOException;

/** Events in one format. */
interface EventWriter {
  void write(Event event) throws IOException;

  /** Writes whatever is still held back. No event comes after. */
  default void finish() throws IOException {}
}
