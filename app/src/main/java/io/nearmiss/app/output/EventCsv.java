package io.nearmiss.app.output;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.nearmiss.formats.json.RecordJson;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Vector;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;

/** Events as CSV: the JSON form's names and values, with three columns for each vector. */
final class EventCsv implements EventWriter {
  private static final List<Schema.Field> FIELDS = Event.getClassSchema().getFields();
  private static final List<String> AXES = List.of("_x", "_y", "_z");

  private final CsvWriter csv;

  EventCsv(Writer out) {
    csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    List<String> header = new ArrayList<>();
    FIELDS.forEach(field -> header.addAll(columnsOf(field)));
    csv.writeRecord(header);
  }

  @Override
  public void write(Event event) {
    List<String> cells = new ArrayList<>();
    for (Schema.Field field : FIELDS) {
      Object value = event.get(field.pos());
      if (value == null) {
        columnsOf(field).forEach(column -> cells.add(""));
      } else if (value instanceof Vector vector) {
        cells.add(Double.toString(vector.getX()));
        cells.add(Double.toString(vector.getY()));
        cells.add(Double.toString(vector.getZ()));
      } else if (value instanceof Instant time) {
        cells.add(RecordJson.seconds(time));
      } else if (value instanceof String text) {
        cells.add(Cells.text(text));
      } else {
        cells.add(value.toString());
      }
    }
    csv.writeRecord(cells);
  }

  @Override
  public void finish() throws IOException {
    csv.flush();
  }

  /** Reads a row back, from its cells by column name. */
  static Event read(Map<String, String> cells) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    for (Schema.Field field : FIELDS) {
      List<String> columns = columnsOf(field);
      Schema.Type type = typeOf(field);
      String first = cells.get(columns.get(0));
      if (first == null || (first.isEmpty() && type != Schema.Type.STRING)) {
        continue;
      }
      if (type == Schema.Type.RECORD) {
        ArrayNode vector = json.putArray(field.name());
        columns.forEach(axis -> vector.add(node(cells.getOrDefault(axis, ""), Schema.Type.DOUBLE)));
      } else {
        json.set(field.name(), node(first, type));
      }
    }
    return RecordJson.readEvent(json);
  }

  /** A cell of the wrong kind stays text, which the JSON reader then refuses by name. */
  private static JsonNode node(String cell, Schema.Type type) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    try {
      return switch (type) {
        case INT -> nodes.numberNode(Integer.parseInt(cell));
        case LONG -> nodes.numberNode(new BigDecimal(cell));
        case DOUBLE -> nodes.numberNode(Double.parseDouble(cell));
        case BOOLEAN ->
            cell.matches("(?i)true|false")
                ? nodes.booleanNode(Boolean.parseBoolean(cell))
                : nodes.textNode(cell);
        default -> nodes.textNode(cell.startsWith(Cells.TEXT_MARK) ? cell.substring(1) : cell);
      };
    } catch (NumberFormatException e) {
      return nodes.textNode(cell);
    }
  }

  private static List<String> columnsOf(Schema.Field field) {
    return typeOf(field) == Schema.Type.RECORD
        ? AXES.stream().map(axis -> field.name() + axis).toList()
        : List.of(field.name());
  }

  private static Schema.Type typeOf(Schema.Field field) {
    Schema schema = field.schema();
    return (schema.isUnion() ? schema.getTypes().get(1) : schema).getType();
  }
}
