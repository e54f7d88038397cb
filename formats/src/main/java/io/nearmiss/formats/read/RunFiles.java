package io.nearmiss.formats.read;

import io.nearmiss.formats.read.bag.BagPart;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Shares the input's files out among runs. */
final class RunFiles {
  /** A run's whole path, and its path without an extension or a bag's part number. */
  private record Paths(String whole, String bare) {}

  private RunFiles() {}

  /** The files of each run by its name, in the order of the arguments. Pipes come last. */
  static Map<String, List<String>> byName(
      List<String> arguments, boolean byFolder, PrintWriter err) {
    Map<Paths, List<String>> runs = new LinkedHashMap<>();
    List<String> stored = arguments.stream().filter(InputFiles::isStored).toList();
    try (InputFiles inputs = InputFiles.find(stored, InputStream.nullInputStream())) {
      for (InputFile file : inputs.files()) {
        List<String> own =
            runs.computeIfAbsent(pathsOf(file, byFolder), paths -> new ArrayList<>());
        file.parts().forEach(part -> own.add(part.toString()));
      }
      Notes notes = new Notes();
      inputs.notePassedOver(notes);
      notes.printTo(err);
    }
    arguments.stream()
        .filter(argument -> !stored.contains(argument))
        .forEach(
            pipe -> runs.put(new Paths(pipe, pipe.equals("-") ? "stdin" : pipe), List.of(pipe)));

    Labels bare = new Labels(runs.keySet().stream().map(Paths::bare).toList());
    Labels whole = new Labels(runs.keySet().stream().map(Paths::whole).toList());
    Map<String, List<String>> named = new LinkedHashMap<>();
    runs.forEach(
        (paths, files) -> {
          String name =
              Stream.of(bare.of(paths.bare), whole.of(paths.whole))
                  .filter(label -> label != null && !named.containsKey(label))
                  .findFirst()
                  .orElse(paths.whole);
          named.put(name, files);
        });
    return named;
  }

  private static Paths pathsOf(InputFile file, boolean byFolder) {
    Path path = file.content().toAbsolutePath().normalize();
    if (byFolder) {
      return new Paths(String.valueOf(path.getParent()), String.valueOf(path.getParent()));
    }
    BagPart part = BagPart.of(path);
    return new Paths(
        path.toString(),
        part == null ? InputFile.withoutExtension(path.toString()) : part.recording().toString());
  }
}
