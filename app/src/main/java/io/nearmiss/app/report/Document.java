package io.nearmiss.app.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** The frame of a page that stands alone: it has no scripts, and loads nothing. */
final class Document {
  private Document() {}

  static Html of(String title, @Nullable Period period, Html provenance, Html content) {
    return Html.of(
        """
        <!doctype html>
        <html lang='en'><head><meta charset='utf-8'>
        <meta http-equiv='Content-Security-Policy' content="default-src 'none'; style-src 'unsafe-inline'">
        <meta name='viewport' content='width=device-width, initial-scale=1'>
        <title>{}{}</title><style>{}{}</style></head>
        <body><header><h1>{}</h1><p>{}</p><p class='note'>{}</p></header>
        <main>{}</main>
        <footer class='note'>Made by nearmiss. An encounter begins when a pair comes within its
        threshold, and counts once: as a collision if the shapes touched, as a breach if a body
        entered a closed area or left a fence, else as a near miss. Distances are between the shapes
        themselves, and negative where they overlap. They are only as good as the poses.</footer>
        </body></html>
        """,
        title,
        period == null ? "" : ": " + period.describe(),
        styleSheet("report.css"),
        styleSheet("plots.css"),
        title,
        period == null ? "" : period.describe(),
        provenance,
        content);
  }

  static Html styleSheet(String name) {
    try (InputStream css = requireNonNull(Document.class.getResourceAsStream(name), name)) {
      return Html.of(new String(css.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
