package io.nearmiss.app.output;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nearmiss.app.incident.Closest;
import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.incident.Incidents;
import io.nearmiss.core.text.Micros;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.schemas.Event;
import java.io.IOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * A GeoJSON point for each encounter, where it was closest. Nothing is written before the end,
 * since any later event may belong to an encounter that has been seen.
 */
public final class EncounterGeoJson implements EventWriter {
  private final Writer out;
  private final Incidents incidents = new Incidents();

  EncounterGeoJson(Writer out) {
    this.out = out;
  }

  public static boolean isNamedBy(String file) {
    return file.toLowerCase(Locale.ROOT).endsWith(".geojson");
  }

  @Override
  public void write(Event event) {
    if (event.getLat() == null) {
      throw withoutDegrees();
    }
    incidents.add(event);
  }

  @Override
  public void finish() throws IOException {
    write(incidents.all(), out);
  }

  /** Writes the incidents that are encounters, in time order. */
  public static void write(List<Incident> incidents, Writer out) throws IOException {
    ObjectMapper json = new ObjectMapper();
    out.write("{\"type\":\"FeatureCollection\",\"features\":[");
    String separator = "\n";
    for (Incident incident :
        incidents.stream()
            .filter(each -> !each.isWarning())
            .sorted(Comparator.comparingLong(Incident::start).thenComparing(Incident::id))
            .toList()) {
      out.write(separator + json.writeValueAsString(feature(incident)));
      separator = ",\n";
    }
    out.write("\n]}\n");
  }

  private static ObjectNode feature(Incident incident) {
    Closest closest = incident.closest();
    if (closest.lat() == null || closest.lon() == null) {
      throw withoutDegrees();
    }
    ObjectNode feature =
        JsonNodeFactory.instance.objectNode().put("type", "Feature").put("id", incident.id());
    feature
        .putObject("geometry")
        .put("type", "Point")
        .putArray("coordinates")
        .add(closest.lon())
        .add(closest.lat());
    // Flat values and ISO times, which is what a GIS can sort and filter by.
    feature
        .putObject("properties")
        .put("encounter", incident.id())
        .put("outcome", incident.label())
        .put("site", incident.site())
        .put("a", incident.a())
        .put("b", incident.b())
        .put("class_a", incident.classA())
        .put("class_b", incident.classB())
        .put("started", iso(incident.start()))
        .put("ended", incident.hasEnded() ? iso(incident.end()) : null)
        .put("min_time", iso(closest.time()))
        .put("min_distance", closest.distance())
        .put("uncertainty", closest.uncertainty())
        .put("closing_speed", incident.decisive().closingSpeed())
        .put("z", closest.point().z());
    return feature;
  }

  private static String iso(long time) {
    return Micros.toInstant(time).toString();
  }

  private static UnusableInputException withoutDegrees() {
    return new UnusableInputException(
        "GeoJSON needs latitudes and longitudes, and these events have none; give the monitor's"
            + " scene an origin");
  }
}
