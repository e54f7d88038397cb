package io.nearmiss.app.report;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.core.text.Printable;
import java.util.Collection;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A piece of markup. Text can enter one only through {@link #of}, which escapes it. */
final class Html {
  static final Html NONE = new Html("");

  private static final String SLOT = "{}";

  private final String markup;

  private Html(String markup) {
    this.markup = markup;
  }

  /**
   * Fills each {@code {}} of a template, which must be the product's own text. An {@code Html} goes
   * in as it is, a {@code Double} with two decimals, and anything else as text.
   */
  static Html of(String template, Object... values) {
    StringBuilder out = new StringBuilder();
    int done = 0;
    for (Object value : values) {
      int slot = template.indexOf(SLOT, done);
      out.append(template, done, slot);
      done = slot + SLOT.length();
      if (value instanceof Html html) {
        out.append(html.markup);
      } else if (value instanceof Double number) {
        out.append(Math.round(100 * number) / 100.0);
      } else {
        out.append(escape(value.toString()));
      }
    }
    return new Html(out.append(template, done, template.length()).toString());
  }

  /** A user's name for something, isolated so that right-to-left text cannot reorder its line. */
  static Html name(String name) {
    return of("<bdi>{}</bdi>", name);
  }

  static Html pair(Incident incident) {
    return of("{} and {}", name(incident.a()), name(incident.b()));
  }

  static Html classes(Incident.Classes classes) {
    return of("{} – {}", name(classes.first()), name(classes.second()));
  }

  static Html when(boolean condition, String template, Object... values) {
    return condition ? of(template, values) : NONE;
  }

  static Html join(Stream<Html> pieces) {
    return new Html(pieces.map(Html::toString).collect(Collectors.joining("\n")));
  }

  static <T> Html each(Collection<T> items, Function<T, Html> markup) {
    return join(items.stream().map(markup));
  }

  private static String escape(String text) {
    return Printable.of(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;");
  }

  @Override
  public String toString() {
    return markup;
  }
}
