package io.nearmiss.benchmarks.geometry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nearmiss.core.scene.ShapeReader;
import io.nearmiss.geometry.Compound.Part;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Shape pairs with known answers, in groups named by their ids up to the last slash. */
final class Workload {
  record Pair(Part a, Part b, double distance, double tolerance) {
    boolean accepts(double answer) {
      return Math.abs(answer - distance) <= tolerance;
    }
  }

  private final Map<String, List<JsonNode>> groups = new LinkedHashMap<>();

  Workload(Path file) throws IOException {
    try (MappingIterator<JsonNode> lines =
        new ObjectMapper().readerFor(JsonNode.class).readValues(file.toFile())) {
      while (lines.hasNextValue()) {
        JsonNode line = lines.nextValue();
        String group = line.required("id").asText().replaceFirst("/[^/]*$", "");
        groups.computeIfAbsent(group, name -> new ArrayList<>()).add(line);
      }
    }
  }

  List<String> groups() {
    return List.copyOf(groups.keySet());
  }

  List<Pair> pairs(String group) {
    return firstPairs(group, Integer.MAX_VALUE);
  }

  List<Pair> firstPairs(String group, int count) {
    return groups.getOrDefault(group, List.of()).stream().limit(count).map(Workload::pair).toList();
  }

  private static Pair pair(JsonNode line) {
    return new Pair(
        ShapeReader.read(line.required("a")),
        ShapeReader.read(line.required("b")),
        line.required("distance").asDouble(),
        line.required("tolerance").asDouble());
  }
}
