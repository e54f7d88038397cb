package io.nearmiss.schemas;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.avro.Schema;

/** The schemas of earlier releases, whose records stay in topics and files. */
final class EarlierSchemas {
  private static final List<String> RELEASES = List.of("1.0.0");

  private EarlierSchemas() {}

  static List<Schema> of(Schema record) {
    return RELEASES.stream().map(release -> read(release, record.getName())).toList();
  }

  private static Schema read(String release, String name) {
    String resource = "released/" + release + "/" + name + ".avsc";
    try (InputStream in = EarlierSchemas.class.getResourceAsStream(resource)) {
      return new Schema.Parser().parse(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
