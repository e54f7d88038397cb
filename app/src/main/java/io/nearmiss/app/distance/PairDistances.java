package io.nearmiss.app.distance;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nearmiss.core.scene.ShapeReader;
import io.nearmiss.core.text.Printable;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.json.JsonFaults;
import io.nearmiss.geometry.Compound.Part;
import io.nearmiss.geometry.Proximity;
import io.nearmiss.geometry.Separation;
import io.nearmiss.geometry.TransformedShape;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.geometry.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;

/**
 * Answers a stream of JSON shape pairs, which may be one to a line, spread over lines, or in a
 * list. A bad pair is reported and skipped. Broken JSON ends the stream, as nothing shows where the
 * next pair begins.
 */
final class PairDistances {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          // Python writes NaN; that should cost one pair, not the rest of the stream.
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .build();

  private final String name;
  private final PrintWriter out;
  private final PrintWriter err;
  private final Workspace workspace = new Workspace();
  private final Separation separation = new Separation();
  private long pairs;
  private long skipped;

  /** The name is the input's, for messages. */
  PairDistances(String name, PrintWriter out, PrintWriter err) {
    this.name = name;
    this.out = out;
    this.err = err;
  }

  /** Answers every usable pair, and then throws UnusableInputException if any was not. */
  public void answerAll(InputStream in) throws IOException {
    PairInput input = new PairInput(in, out);
    try (JsonParser parser = JSON.createParser(input)) {
      while (answerNext(parser)) {
        input.startPair();
      }
    } catch (PairInput.NobodyListens e) {
      return;
    }
    if (skipped > 0) {
      throw new UnusableInputException(name + ": skipped " + skipped + " of " + pairs + " pairs");
    }
  }

  private boolean answerNext(JsonParser parser) throws IOException {
    int line = 0;
    try {
      JsonToken token = parser.nextToken();
      if (token == null) {
        return false;
      }
      line = parser.currentTokenLocation().getLineNr();
      boolean opensTheList =
          token == JsonToken.START_ARRAY && parser.getParsingContext().getNestingDepth() == 1;
      if (!opensTheList && token != JsonToken.END_ARRAY) {
        answer(JSON.readTree(parser), line);
      }
      return true;
    } catch (JsonProcessingException e) {
      int at = line > 0 ? line : parser.currentLocation().getLineNr();
      throw new UnusableInputException(
          place(at) + "stopped at unusable JSON: " + JsonFaults.cause(e), e);
    }
  }

  private void answer(JsonNode pair, int line) {
    pairs++;
    try {
      Proximity.signedDistance(shape(pair, "a"), shape(pair, "b"), separation, workspace);
    } catch (UnusableInputException e) {
      skipped++;
      err.println("nearmiss: " + place(line) + Printable.of(String.valueOf(e.getMessage())));
      return;
    }
    ObjectNode answer = JSON.createObjectNode();
    answer.set("id", pair.has("id") ? pair.get("id") : answer.numberNode(line));
    answer.put("distance", unsignedZero(separation.distance()));
    put(answer, "point_a", separation.pointA());
    put(answer, "point_b", separation.pointB());
    put(answer, "normal", separation.normal());
    out.print(Printable.of(answer.toString()) + "\n");
  }

  private static TransformedShape shape(JsonNode pair, String key) {
    if (!pair.hasNonNull(key)) {
      throw new UnusableInputException(
          "\"" + key + "\" is missing; a pair is {\"id\": ..., \"a\": SHAPE, \"b\": SHAPE}");
    }
    try {
      Part part = ShapeReader.read(pair.get(key));
      return new TransformedShape(part.shape(), part.placement());
    } catch (UnusableInputException e) {
      throw new UnusableInputException("shape " + key + ": " + e.getMessage(), e);
    }
  }

  private static void put(ObjectNode answer, String key, Vector3 vector) {
    answer
        .putArray(key)
        .add(unsignedZero(vector.x()))
        .add(unsignedZero(vector.y()))
        .add(unsignedZero(vector.z()));
  }

  private static double unsignedZero(double value) {
    return value == 0 ? 0 : value;
  }

  private String place(int line) {
    return name + ":" + line + ": ";
  }
}
