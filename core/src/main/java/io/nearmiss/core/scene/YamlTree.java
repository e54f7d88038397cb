package io.nearmiss.core.scene;

import static io.nearmiss.core.scene.Complaints.quote;

import io.nearmiss.core.text.UnusableInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * Builds nodes from the YAML parser's events. The library's own composer has no bound on depth, and
 * counts aliases rather than what they expand to, which would refuse a thousand racks that share a
 * size.
 */
final class YamlTree {
  private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
  private static final int NO_BREAK_SPACE = 0xA0;
  private static final String CURLY_QUOTES = "“”„‘’«";
  private static final String STAR_ADVICE = "; text that starts with * needs quotes, as in \"*\"";

  /** A node that aliases may repeat, with how many values and levels it holds. */
  private record Anchored(Node node, int values, int height) {}

  private final Complaints complaints;
  private final Iterator<Event> events;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private int values;
  private int deepest;
  private int latestLine = 1;

  private YamlTree(String text, Complaints complaints) {
    this.complaints = complaints;
    // With a smaller buffer, the scanner takes quadratic time over one long scalar.
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(Integer.MAX_VALUE)
            .setBufferSize(text.length() + 2)
            .build();
    events = new Parse(settings).parseString(text).iterator();
  }

  static Node parse(String text, Complaints complaints) {
    if (text.length() > SceneLimits.FILE_BYTES) {
      throw SceneFiles.tooLarge(complaints);
    }
    YamlTree tree = new YamlTree(text, complaints);
    try {
      return tree.document();
    } catch (MarkedYamlEngineException e) {
      throw syntaxError(e, text, complaints);
    } catch (ReaderException e) {
      throw complaints.refusal(
          firstLineWith(e.getCodePoint(), text),
          "the character U+%04X is not allowed in YAML; is this a text file?"
              .formatted(e.getCodePoint()));
    } catch (YamlEngineException | IllegalArgumentException e) {
      // The scanner lets the latter out for an escape such as \UFFFFFFFF.
      throw complaints.refusal(tree.latestLine, "not valid YAML: " + e.getMessage());
    }
  }

  private static UnusableInputException syntaxError(
      MarkedYamlEngineException e, String text, Complaints complaints) {
    int line = line(e.getProblemMark());
    int begun = line(e.getContextMark());
    String context = e.getContext() == null ? "" : e.getContext();
    String cause = e.getProblem();
    if (cause.contains("(TAB)")) {
      cause = "a tab is not allowed here; use spaces";
    } else if (context.contains("alias")) {
      cause += STAR_ADVICE;
    } else if (begun != Node.NO_LINE && begun != line) {
      cause += ", " + context + " that starts on line " + begun;
    }
    int pasted = firstLineWith(NO_BREAK_SPACE, text);
    if (pasted != Node.NO_LINE && pasted <= line) {
      cause += "; line " + pasted + " has a no-break space, which YAML does not take for a space";
    }
    return complaints.refusal(line, "not valid YAML: " + cause);
  }

  private static int firstLineWith(int codePoint, String text) {
    int at = text.indexOf(codePoint);
    return at < 0 ? Node.NO_LINE : (int) text.substring(0, at + 1).lines().count();
  }

  private Node document() {
    Node root = new Node.Absent(1);
    while (events.hasNext()) {
      if (events.next() instanceof NodeEvent start) {
        Node next = node(start, 1);
        if (root instanceof Node.Absent) {
          root = next;
        } else if (!(next instanceof Node.Absent)) {
          throw complaints.refusal(
              next.line(), "a second YAML document starts here; a scene is one document");
        }
      }
    }
    return root;
  }

  private Node node(NodeEvent start, int depth) {
    int line = line(start.getStartMark());
    latestLine = line;
    if (start instanceof AliasEvent alias) {
      return repeat(alias.getAlias().getValue(), line, depth);
    }
    int valuesBefore = values;
    int deepestBefore = deepest;
    deepest = depth;
    grow(1, depth, line);
    Node node;
    if (start instanceof ScalarEvent scalar) {
      node = scalar(scalar, line);
    } else {
      node = start instanceof SequenceStartEvent ? sequence(line, depth) : mapping(line, depth);
    }
    if (start.getAnchor().isPresent()) {
      anchors.put(
          start.getAnchor().get().getValue(),
          new Anchored(node, values - valuesBefore, deepest - depth));
    }
    deepest = Math.max(deepest, deepestBefore);
    return node;
  }

  private Node repeat(String anchor, int line, int depth) {
    Anchored anchored = anchors.get(anchor);
    if (anchored == null) {
      throw complaints.refusal(
          line,
          "no complete anchor " + quote("&" + anchor) + " comes before this alias" + STAR_ADVICE);
    }
    grow(anchored.values(), depth + anchored.height(), line);
    return anchored.node();
  }

  private void grow(int added, int depth, int line) {
    values += added;
    deepest = Math.max(deepest, depth);
    if (values > SceneLimits.VALUES) {
      throw complaints.refusal(
          line, "more than " + SceneLimits.VALUES + " values, counting all that aliases repeat");
    }
    if (depth > SceneLimits.DEPTH) {
      throw complaints.refusal(line, "nested more than " + SceneLimits.DEPTH + " levels deep");
    }
  }

  private Node scalar(ScalarEvent event, int line) {
    String text = event.getValue();
    if (event.isPlain()) {
      if (NULLS.contains(text)) {
        return new Node.Absent(line);
      }
      // Word processors leave these behind, and a name that held one would silently match nothing.
      if (CURLY_QUOTES.indexOf(text.charAt(0)) >= 0) {
        throw complaints.refusal(line, quote(text) + " has curly quotes; use straight ones (\")");
      }
      if (Complaints.isInvisible(text.codePointAt(0))
          || Complaints.isInvisible(text.codePointBefore(text.length()))) {
        throw complaints.refusal(
            line, quote(text) + " has an invisible character; use ordinary spaces");
      }
    }
    return new Node.Scalar(line, text);
  }

  private Node sequence(int line, int depth) {
    List<Node> items = new ArrayList<>();
    while (events.next() instanceof NodeEvent item) {
      items.add(node(item, depth + 1));
    }
    return new Node.Sequence(line, List.copyOf(items));
  }

  private Node mapping(int line, int depth) {
    Map<String, Node.Entry> entries = new LinkedHashMap<>(8);
    while (events.next() instanceof NodeEvent start) {
      int keyLine = line(start.getStartMark());
      if (!(node(start, depth + 1) instanceof Node.Scalar key)) {
        throw complaints.refusal(keyLine, "a key must be a name");
      }
      Node value = node((NodeEvent) events.next(), depth + 1);
      Node.Entry earlier = entries.put(key.text(), new Node.Entry(keyLine, value));
      if (earlier != null) {
        throw complaints.refusal(
            keyLine, quote(key.text()) + " is given twice; it is also on line " + earlier.line());
      }
    }
    Node.Entry merged = entries.remove("<<");
    if (merged != null) {
      merge(merged, entries);
    }
    return new Node.Mapping(line, entries);
  }

  /** YAML's merge key: the mapping's own keys win, then those of the earlier sources. */
  private void merge(Node.Entry merged, Map<String, Node.Entry> entries) {
    List<Node> sources =
        merged.value() instanceof Node.Sequence list ? list.items() : List.of(merged.value());
    for (Node source : sources) {
      if (!(source instanceof Node.Mapping mapping)) {
        throw complaints.refusal(
            merged.line(), "'<<' takes a mapping, or a list of mappings, to merge");
      }
      mapping.entries().forEach(entries::putIfAbsent);
    }
  }

  private static int line(Optional<Mark> mark) {
    return mark.isPresent() ? mark.get().getLine() + 1 : Node.NO_LINE;
  }
}
