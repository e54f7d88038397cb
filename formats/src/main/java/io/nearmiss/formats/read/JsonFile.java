package io.nearmiss.formats.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonNode;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.decode.JsonPoses;
import io.nearmiss.formats.json.JsonFaults;
import io.nearmiss.schemas.RejectionReason;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads JSON Lines, JSON arrays, and objects that are spread over several lines. */
final class JsonFile {
  private static final Pattern BEGINS_JSON = Pattern.compile("\\s*(\\{|\\[\\s*([{\\]]|$))");
  private static final Pattern WHOLE_OBJECT = Pattern.compile("(?s)\\{.*},?\\s*");

  /** As {@code mosquitto_sub -v} writes a message: its topic, perhaps after a time, then JSON. */
  private static final Pattern BEHIND_TOPIC =
      Pattern.compile("(?:\\d[-\\d:.+TZ]* )?([^\\s,;{\\[\"]+) ((?:\\[\\s*)?\\{\\s*\")");

  private final String file;
  private final JsonPoses decoder;
  private final Consumer<Reading> out;

  JsonFile(String file, JsonPoses decoder, Consumer<Reading> out) {
    this.file = file;
    this.decoder = decoder;
    this.out = out;
  }

  /** Whether text that begins so is JSON. The first line of a rotated log may be half of one. */
  static boolean recognises(String start) {
    return firstLines(start).stream().anyMatch(line -> BEGINS_JSON.matcher(line).lookingAt())
        || hasTopics(start);
  }

  /** Whether each record has its own line. If so, reading can go on after a broken record. */
  static boolean isLines(String start) {
    List<String> lines = firstLines(start);
    String first = lines.get(0).strip();
    boolean opensMore = first.startsWith("[") || first.endsWith("{") || first.endsWith("[");
    return hasTopics(start)
        || (!opensMore
            && Stream.concat(Stream.of(first), lines.stream())
                .anyMatch(line -> WHOLE_OBJECT.matcher(line).matches()));
  }

  void readLines(Lines lines) throws IOException {
    while (lines.advance()) {
      RecordSource source = RecordSource.inFile(file, lines.number);
      int end = lines.end;
      while (end > lines.start && (lines.chars[end - 1] <= ' ' || lines.chars[end - 1] == ',')) {
        end--;
      }
      if (lines.tooLong) {
        out.accept(new Unusable(source, RejectionReason.TOO_LARGE, "the line is over 1 MB long"));
      } else if (end > lines.start && lines.chars[lines.start] == '{') {
        decoder.decodeAll(lines.chars, lines.start, end, source).forEach(out);
      } else if (end > lines.start && !isBlankOrComment(lines.current().text())) {
        Matcher topic = BEHIND_TOPIC.matcher(lines.current().text());
        boolean behind = topic.lookingAt();
        byte[] key = behind ? topic.group(1).getBytes(UTF_8) : null;
        decoder
            .decodeAll(
                lines.chars,
                lines.start + (behind ? topic.start(2) : 0),
                end,
                new RecordSource(file, RecordSource.NO_PARTITION, lines.number, key, null))
            .forEach(out);
      }
    }
  }

  /**
   * Reads objects, alone or in arrays, and numbers them from 1.
   *
   * @return whether the text was whole, and not cut short
   */
  boolean readValues(Reader text) throws IOException {
    long number = 0;
    RecordLimit limit = new RecordLimit(text);
    try (JsonParser parser = JsonPoses.parser(limit)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        boolean opensOuterArray =
            token == JsonToken.START_ARRAY && parser.getParsingContext().getParent().inRoot();
        if (!opensOuterArray && token != JsonToken.END_ARRAY) {
          JsonNode value = parser.readValueAsTree();
          limit.charsRead = 0;
          decoder.decodeAll(value, RecordSource.inFile(file, ++number)).forEach(out);
        }
      }
      return true;
    } catch (JsonProcessingException e) {
      boolean isCut =
          e instanceof JsonEOFException || String.valueOf(e.getMessage()).contains("end-of-input");
      if (isCut && number > 0) {
        return false;
      }
      // After a syntax error, nothing tells where the next record begins.
      JsonLocation at = e.getLocation();
      String place =
          at == null ? "" : "line %d, column %d: ".formatted(at.getLineNr(), at.getColumnNr());
      throw new UnusableInputException(place + JsonFaults.explain(e), e);
    }
  }

  /** A record is held in memory whole, so a file that is one vast object is refused. */
  private static final class RecordLimit extends FilterReader {
    long charsRead;

    RecordLimit(Reader in) {
      super(in);
    }

    @Override
    public int read(char[] chars, int offset, int length) throws IOException {
      if (charsRead > Lines.LONGEST) {
        throw new UnusableInputException(
            "it holds a JSON value of over 1 MB; give one pose to an object, in lines or in one array");
      }
      int count = super.read(chars, offset, length);
      charsRead += count;
      return count;
    }
  }

  /** A capture begins with the retained messages, which need not be JSON. */
  private static boolean hasTopics(String start) {
    return start
        .lines()
        .limit(50)
        .anyMatch(line -> !isBlankOrComment(line) && BEHIND_TOPIC.matcher(line).lookingAt());
  }

  private static List<String> firstLines(String start) {
    return start.lines().filter(line -> !isBlankOrComment(line)).limit(2).toList();
  }

  private static boolean isBlankOrComment(String line) {
    return line.isBlank() || TableSample.isComment(line);
  }
}
