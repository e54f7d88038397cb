package io.nearmiss.app.replay;

import io.nearmiss.core.text.CodePoints;
import io.nearmiss.formats.sort.Codec;
import io.nearmiss.formats.sort.ExternalSorter;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.WireFormat;
import java.io.IOException;
import java.util.Comparator;
import java.util.Iterator;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;

/** A replay's events in their one order, kept on disk if there are many. */
final class OrderedEvents implements Iterable<Event>, AutoCloseable {
  static final Comparator<Event> ORDER =
      Comparator.comparing(Event::getTime)
          .thenComparing(Event::getA, CodePoints::compare)
          .thenComparing(Event::getB, CodePoints::compare)
          .thenComparing(Event::getEncounter)
          .thenComparingInt(Event::getSeq);

  private final ExternalSorter<Event> sorter =
      new ExternalSorter<>(
          ORDER,
          new Codec<>() {
            @Override
            public void write(Event event, Encoder out) throws IOException {
              out.writeBytes(WireFormat.EVENTS.encode(event));
            }

            @Override
            public Event read(Decoder in) throws IOException {
              return WireFormat.EVENTS.decode(in.readBytes(null).array());
            }
          });

  void add(Event event) {
    sorter.add(event);
  }

  @Override
  public Iterator<Event> iterator() {
    return sorter.sorted();
  }

  @Override
  public void close() {
    sorter.close();
  }
}
