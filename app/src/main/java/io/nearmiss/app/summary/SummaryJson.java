package io.nearmiss.app.summary;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.nearmiss.app.incident.WarningTotals;
import io.nearmiss.formats.json.RecordJson;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.List;
import org.apache.avro.specific.SpecificRecord;

/** A {@link Summary} as the JSON of {@code --summary}. Times are seconds. */
public final class SummaryJson {
  private static final int FORMAT_VERSION = 1;

  private SummaryJson() {}

  public static void write(Summary summary, OutputStream out) throws IOException {
    JsonGenerator json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter();
    json.writeStartObject();
    json.writeNumberField("version", FORMAT_VERSION);
    writeSeconds(json, "start", summary.start());
    writeSeconds(json, "end", summary.end());
    writePoses(summary, json);
    json.writeNumberField("near_misses", summary.nearMisses());
    json.writeNumberField("possible_contacts", summary.possibleContacts());
    json.writeNumberField("collisions", summary.collisions());
    json.writeNumberField("breaches", summary.breaches());
    json.writeNumberField("jumps", summary.jumps());
    json.writeNumberField("unwatched_share", summary.unwatchedShare());
    json.writeBooleanField("pair_watched", summary.pairWatched());
    json.writeFieldName("sites");
    json.writeArray(summary.sites().toArray(String[]::new), 0, summary.sites().size());
    json.writeFieldName("warnings");
    json.writeArray(summary.warnings().toArray(String[]::new), 0, summary.warnings().size());
    writeEncounters(summary, json);
    if (summary.forecasts() != null) {
      writeForecasts(summary.forecasts(), json);
    }
    writeRecords(json, "closest_calls", summary.closestCalls());
    writeRecords(json, "first_rejections", summary.firstRejections());
    writeBodies(summary, json);
    json.writeEndObject();
    json.writeRaw('\n');
    json.flush();
  }

  private static void writePoses(Summary summary, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("poses");
    json.writeNumberField("read", summary.read());
    json.writeNumberField("used", summary.used());
    json.writeNumberField("outliers", summary.outliers());
    json.writeNumberField("repeated", summary.repeated());
    json.writeNumberField("rejected", summary.rejected());
    json.writeObjectFieldStart("rejected_by_reason");
    for (var entry : summary.rejectedByReason().entrySet()) {
      json.writeNumberField(entry.getKey().name(), entry.getValue());
    }
    json.writeEndObject();
    json.writeEndObject();
  }

  private static void writeEncounters(Summary summary, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("encounters");
    for (Summary.ClassPair pair : summary.encounters()) {
      json.writeStartObject();
      json.writeStringField("class_a", pair.classA());
      json.writeStringField("class_b", pair.classB());
      json.writeNumberField("near_misses", pair.nearMisses());
      json.writeNumberField("collisions", pair.collisions());
      json.writeNumberField("breaches", pair.breaches());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeForecasts(WarningTotals totals, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("forecasts");
    json.writeNumberField("warnings", totals.count());
    json.writeNumberField("came_true", totals.cameTrue());
    json.writeNumberField("undecided", totals.undecided());
    if (totals.cameTrue() > 0) {
      json.writeObjectFieldStart("lead_time");
      json.writeNumberField("least", totals.leadTime(0));
      json.writeNumberField("median", totals.leadTime(0.5));
      json.writeNumberField("most", totals.leadTime(1));
      json.writeEndObject();
    }
    json.writeArrayFieldStart("min_time_to_contact");
    for (WarningTotals.Band band : totals.leastTimesToContact()) {
      json.writeStartObject();
      json.writeNumberField("over", band.from());
      json.writeNumberField("up_to", band.to());
      json.writeNumberField("warnings", band.warnings());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void writeBodies(Summary summary, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("bodies");
    for (Summary.Body body : summary.bodies()) {
      json.writeStartObject();
      json.writeStringField("body", body.id());
      json.writeNumberField("poses", body.poses());
      json.writeNumberField("outliers", body.outliers());
      json.writeNumberField("rejected", body.rejected());
      writeSeconds(json, "duration", body.duration());
      writeSeconds(json, "unwatched", body.unwatched());
      writeSeconds(json, "held", body.held());
      writeSeconds(json, "silent_at_end", body.silentAtEnd());
      json.writeNumberField("gaps", body.gaps());
      json.writeNumberField("jumps", body.jumps());
      json.writeStringField("advice", body.advice());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeRecords(
      JsonGenerator json, String name, List<? extends SpecificRecord> records) throws IOException {
    json.writeArrayFieldStart(name);
    for (SpecificRecord record : records) {
      json.writeRawValue(RecordJson.write(record));
    }
    json.writeEndArray();
  }

  private static void writeSeconds(JsonGenerator json, String name, long micros)
      throws IOException {
    json.writeNumberField(name, BigDecimal.valueOf(micros, 6));
  }
}
