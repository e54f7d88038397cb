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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes poses of JSON objects: nearmiss's own, any with usual or mapped names, VDA 5050 and
 * MassRobotics. They may come in an array, in a list within a message, or in an envelope. Decoding
 * never throws. One instance serves one thread.
 */
public final class JsonPoses {
  private static final int MOST_LAYOUTS = 64;
  private static final int MOST_WRAPPERS = 3;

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

  /**
   * What objects with one list of paths give: poses, or else a fault.
   *
   * @param fault why they give none, or why a list of them is no list of bodies
   * @param placed whether they hold a position
   */
  private record Layout(
      List<String> paths, @Nullable RowLayout poses, String fault, boolean placed) {}

  /** One for each depth, since an object may need the values of the message around it. */
  private final FlatJson[] flats = new FlatJson[MOST_WRAPPERS + 1];

  /** The paths of the lists that have held bodies. */
  private final Set<String> bodyLists = new HashSet<>();

  private final Map<List<String>, Layout> layouts = new LinkedHashMap<>();
  private final Set<Format> vendorsSeen = EnumSet.noneOf(Format.class);
  private PoseContext context;
  private @Nullable Layout latest;

  public JsonPoses(PoseContext context) {
    this.context = context;
    boolean entersLists = context.options().mappings.stream().anyMatch(Mapping::hasIndex);
    Arrays.setAll(flats, depth -> new FlatJson(entersLists));
  }

  /** The one pose of a message that may hold no more, as on a pose topic. */
  public Reading decode(byte[] json, RecordSource source) {
    List<Reading> readings = decodeAll(json, source);
    return readings.size() == 1
        ? readings.get(0)
        : Unusable.undecodable(
            source,
            "it holds " + readings.size() + " poses; send one to a record, keyed by its body");
  }

  /** The poses of a message, or why it has none. An empty list of bodies gives nothing. */
  public List<Reading> decodeAll(byte[] json, RecordSource source) {
    return decodeMessage(() -> JSON.createParser(json), source);
  }

  public List<Reading> decodeAll(JsonNode json, RecordSource source) {
    return decodeMessage(json::traverse, source);
  }

  public List<Reading> decodeAll(char[] json, int from, int to, RecordSource source) {
    return decodeMessage(() -> JSON.createParser(json, from, to - from), source);
  }

  /** A parser as lenient as the decoder's own, whose trees keep every digit. */
  public static JsonParser parser(Reader json) throws IOException {
    return Trees.MAPPER.createParser(json);
  }

  /** The layouts that have given poses. */
  public List<RowLayout> layouts() {
    return layouts.values().stream()
        .map(Layout::poses)
        .filter(Objects::nonNull)
        .filter(RowLayout::hasPoses)
        .toList();
  }

  /** The names of the standards whose messages were met. */
  public List<String> standards() {
    return vendorsSeen.stream()
        .map(format -> format == Format.VDA5050 ? "VDA 5050" : "MassRobotics")
        .toList();
  }

  private List<Reading> decodeMessage(Document document, RecordSource source) {
    List<Reading> out = new ArrayList<>(1);
    try {
      decodeValue(document, 0, source, out);
      return out;
    } catch (JsonProcessingException e) {
      return List.of(Unusable.undecodable(source, JsonFaults.explain(e)));
    } catch (IOException | NumberFormatException e) {
      return List.of(Unusable.undecodable(source, "it is not valid JSON: " + e.getMessage()));
    }
  }

  private void decodeValue(Document document, int depth, RecordSource source, List<Reading> out)
      throws IOException {
    try (JsonParser parser = document.open()) {
      JsonToken first = parser.nextToken();
      JsonNode array = first == JsonToken.START_ARRAY ? Trees.MAPPER.readTree(parser) : null;
      if (first == JsonToken.START_OBJECT) {
        flatten(parser, depth);
      } else if (array == null || !(array.isEmpty() || array.get(0).isObject())) {
        out.add(Unusable.undecodable(source, "it is not a JSON object"));
        return;
      }
      if (parser.nextToken() != null) {
        out.add(
            Unusable.undecodable(
                source, "more follows the JSON object; write one to a line or message"));
      } else if (array == null) {
        decodeObject(document, depth, source, out);
      } else {
        for (JsonNode element : array) {
          decodeValue(element::traverse, depth, source, out);
        }
      }
    }
  }

  private void flatten(JsonParser parser, int depth) throws IOException {
    flats[depth].read(parser);
    if (depth > 0) {
      flats[depth].inherit(flats[depth - 1]);
    }
  }

  /** Tries the readings of an object from the surest down. Only the first needs no tree. */
  private void decodeObject(Document document, int depth, RecordSource source, List<Reading> out)
      throws IOException {
    FlatJson flat = flats[depth];
    Format format = context.options().format;
    boolean onlyVendors = format == Format.VDA5050 || format == Format.MASSROBOTICS;
    boolean vendorsFirst =
        onlyVendors
            || (format == Format.AUTO && context.options().mappings.isEmpty() && flat.nested);
    Layout layout = layout(flat);
    RowLayout poses = onlyVendors ? null : layout.poses;
    boolean named = poses != null && !poses.wasSearched();
    if (poses != null && named && !vendorsFirst) {
      poses.read(flat.row, source, out);
      return;
    }
    JsonNode tree;
    try (JsonParser parser = document.open()) {
      tree = Trees.MAPPER.readTree(parser);
    }
    JsonNode payload = named || depth == MOST_WRAPPERS ? null : Wrappers.payload(tree);
    if (payload != null) {
      Document inner =
          payload.isTextual() ? () -> JSON.createParser(payload.asText()) : payload::traverse;
      decodeValue(inner, depth + 1, keyed(source, Wrappers.key(tree)), out);
      return;
    }
    Reading standard = format == Format.NEARMISS ? null : decodeVendors(tree, source);
    if (standard != null) {
      out.add(standard);
    } else if (poses != null) {
      poses.read(flat.row, source, out);
    } else {
      String fault =
          depth == MOST_WRAPPERS ? layout.fault : decodeLists(tree, depth + 1, layout, source, out);
      if (fault != null) {
        out.add(Unusable.undecodable(source, fault));
      }
    }
  }

  /**
   * Reads the message's lists of bodies: objects with an id and a position each.
   *
   * @return null, or if it has no such list, the fault that the user is likeliest to want to mend
   */
  private @Nullable String decodeLists(
      JsonNode message, int depth, Layout outer, RecordSource source, List<Reading> out)
      throws IOException {
    String fault = outer.fault;
    boolean found = false;
    for (Map.Entry<String, JsonNode> list : Wrappers.lists(message).entrySet()) {
      boolean known = bodyLists.contains(list.getKey());
      Layout element = known ? null : likeliestBody(list.getValue(), depth);
      if (known || (element != null && namesBody(element))) {
        found = true;
        if (bodyLists.size() < MOST_LAYOUTS) {
          bodyLists.add(list.getKey());
        }
        decodeValue(list.getValue()::traverse, depth, keyed(source, null), out);
      } else if (element != null && !outer.placed) {
        fault = "in " + BadValue.quote(list.getKey()) + ", " + element.fault;
      }
    }
    return found ? null : fault;
  }

  /** The layout of an element that gives a body's pose, else of one with a position, else null. */
  private @Nullable Layout likeliestBody(JsonNode list, int depth) throws IOException {
    Layout placed = null;
    for (JsonNode element : list) {
      try (JsonParser parser = element.traverse()) {
        if (parser.nextToken() == JsonToken.START_OBJECT) {
          flatten(parser, depth);
          Layout layout = layout(flats[depth]);
          if (namesBody(layout)) {
            return layout;
          }
          placed = placed == null && layout.placed ? layout : placed;
        }
      }
    }
    return placed;
  }

  private static boolean namesBody(Layout layout) {
    return layout.poses != null && layout.poses.namesBody();
  }

  private static RecordSource keyed(RecordSource source, byte @Nullable [] key) {
    return new RecordSource(
        source.name(),
        source.partition(),
        source.position(),
        key,
        source.value(),
        source.arrival());
  }

  private @Nullable Reading decodeVendors(JsonNode tree, RecordSource source) {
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

  private Layout layout(FlatJson flat) {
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
      RowLayout poses = RowLayout.of(paths, List.of(), context);
      if (poses.namesBody()) {
        // Among records that name their bodies, one that does not is faulty, not a new body.
        context = context.withoutDefaultBody();
      }
      return new Layout(
          paths, poses, "it names no body; say which value does with --map body=NAME", true);
    } catch (UnusableInputException e) {
      return new Layout(
          paths, null, String.valueOf(e.getMessage()), RowLayout.holdsPosition(paths, context));
    }
  }
}
