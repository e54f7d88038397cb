package io.nearmiss.formats.decode;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.decode.JsonPoseOptions.Format;
import io.nearmiss.formats.decode.vendor.MassRobotics;
import io.nearmiss.formats.decode.vendor.Vda5050;
import io.nearmiss.formats.json.JsonFaults;
import java.io.IOException;
import java.io.Reader;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes poses of JSON objects: nearmiss's own, any with usual or mapped names, VDA 5050 and
 * MassRobotics. Decoding never throws. One instance serves one thread.
 */
public final class JsonPoses {
  private static final int MOST_LAYOUTS = 64;

  // Python writes NaN, and people leave comments and commas.
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .build();

  /** A mapper is slow to load, and flat objects need none. */
  private static final class Trees {
    static final ObjectMapper MAPPER =
        new ObjectMapper(JSON.copy()).enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
  }

  /** One object, which can be parsed more than once. */
  private interface Document {
    JsonParser open() throws IOException;
  }

  /** What objects with one list of paths give: poses, or else a fault. */
  private record Layout(List<String> paths, @Nullable RowPoses poses, String fault) {}

  private final FlatJson flat;
  private final Map<List<String>, Layout> layouts = new LinkedHashMap<>();
  private final Set<Format> vendorsSeen = EnumSet.noneOf(Format.class);
  private PoseContext context;
  private @Nullable Layout latest;

  public JsonPoses(PoseContext context) {
    this.context = context;
    flat = new FlatJson(context.options().mappings.stream().anyMatch(Mapping::hasIndex));
  }

  public Reading decode(JsonNode json, RecordSource source) {
    return decodeDocument(json::traverse, source);
  }

  public Reading decode(byte[] json, RecordSource source) {
    return decodeDocument(() -> JSON.createParser(json), source);
  }

  public Reading decode(char[] json, int from, int to, RecordSource source) {
    return decodeDocument(() -> JSON.createParser(json, from, to - from), source);
  }

  /** A parser as lenient as the decoder's own, whose trees keep every digit. */
  public static JsonParser parser(Reader json) throws IOException {
    return Trees.MAPPER.createParser(json);
  }

  /** The layouts that have given poses. */
  public List<RowPoses> layouts() {
    return layouts.values().stream()
        .map(Layout::poses)
        .filter(Objects::nonNull)
        .filter(RowPoses::hasPoses)
        .toList();
  }

  /** The names of the standards whose messages were met. */
  public List<String> standards() {
    return vendorsSeen.stream()
        .map(format -> format == Format.VDA5050 ? "VDA 5050" : "MassRobotics")
        .toList();
  }

  private Reading decodeDocument(Document document, RecordSource source) {
    try (JsonParser parser = document.open()) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return Unusable.undecodable(source, "it is not a JSON object");
      }
      flat.read(parser);
      if (parser.nextToken() != null) {
        return Unusable.undecodable(
            source, "more follows the JSON object; write one to a line or message");
      }
      return decodeFlattened(document, source);
    } catch (JsonProcessingException e) {
      return Unusable.undecodable(source, JsonFaults.explain(e));
    } catch (IOException | NumberFormatException e) {
      return Unusable.undecodable(source, "it is not valid JSON: " + e.getMessage());
    }
  }

  private Reading decodeFlattened(Document document, RecordSource source) throws IOException {
    Format format = context.options().format;
    boolean mayBeVendors = format == Format.AUTO && context.options().mappings.isEmpty();
    if (format == Format.VDA5050
        || format == Format.MASSROBOTICS
        || (mayBeVendors && flat.nested)) {
      Reading reading = decodeVendors(document, source);
      if (reading != null) {
        return reading;
      }
    }
    Layout layout = layout();
    if (layout.poses != null) {
      return layout.poses.read(flat.row, source);
    }
    Reading reading = format == Format.AUTO ? decodeVendors(document, source) : null;
    return reading != null ? reading : Unusable.undecodable(source, layout.fault);
  }

  private @Nullable Reading decodeVendors(Document document, RecordSource source)
      throws IOException {
    JsonNode tree;
    try (JsonParser parser = document.open()) {
      tree = Trees.MAPPER.readTree(parser);
    }
    Format format = context.options().format;
    if (format == Format.VDA5050 || (format == Format.AUTO && Vda5050.recognises(tree))) {
      vendorsSeen.add(Format.VDA5050);
      return Vda5050.decode(tree, source);
    }
    if (format == Format.MASSROBOTICS || MassRobotics.recognises(tree)) {
      vendorsSeen.add(Format.MASSROBOTICS);
      return MassRobotics.decode(tree, source);
    }
    return null;
  }

  private Layout layout() {
    Layout layout =
        latest != null && latest.paths.equals(flat.paths) ? latest : layouts.get(flat.paths);
    if (layout == null) {
      if (layouts.size() == MOST_LAYOUTS) {
        layouts.remove(layouts.keySet().iterator().next());
      }
      layout = resolve(List.copyOf(flat.paths));
      layouts.put(layout.paths, layout);
    }
    latest = layout;
    return layout;
  }

  private Layout resolve(List<String> paths) {
    try {
      Columns columns = Columns.of(paths, List.of(), context);
      if (columns.has(PoseField.BODY)) {
        // Among records that name their bodies, one that does not is faulty, not a new body.
        context = context.withoutDefaultBody();
      }
      return new Layout(paths, new RowPoses(columns, context), "");
    } catch (UnusableInputException e) {
      return new Layout(paths, null, String.valueOf(e.getMessage()));
    }
  }
}
