package io.nearmiss.formats.read;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.read.bag.BagPart;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files that the arguments stand for. Pipes are copied, since some files are read twice. */
final class InputFiles implements Closeable {
  private static final String EXTENSIONS =
      "csv|tsv|txt|dat|tum|json|jsonl|ndjson|avro|mcap|db3|tlog";
  private static final Pattern BESIDE_BAG = Pattern.compile("metadata\\.yaml|.*\\.db3-(wal|shm)");
  private static final Pattern RECORDING =
      Pattern.compile("(?i)(?!readme|licen[cs]e).*\\.(" + EXTENSIONS + ")(\\.gz|\\.zstd?)?");

  private final List<InputFile> files = new ArrayList<>();
  private final List<String> passedOver = new ArrayList<>();
  private final List<Path> copies = new ArrayList<>();
  private final Set<Path> seen = new HashSet<>();
  private final Map<Integer, Map<String, Long>> endings = new HashMap<>();

  private InputFiles() {}

  static InputFiles find(List<String> arguments, InputStream standardInput) {
    InputFiles found = new InputFiles();
    for (String argument : arguments) {
      try {
        found.add(argument, standardInput);
      } catch (IOException | InvalidPathException e) {
        found.close();
        throw unreadable(argument, e);
      }
    }
    found.joinSplitBags();
    return found;
  }

  static UnusableInputException unreadable(String name, Exception cause) {
    String why =
        cause instanceof NoSuchFileException
            ? "no such file"
            : cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
    return new UnusableInputException(name + ": " + why, cause);
  }

  List<InputFile> files() {
    return files;
  }

  /** Files in folders whose names do not look like recordings. */
  List<String> passedOver() {
    return passedOver;
  }

  /** The shortest ending of the file's path, without its extension, that no other file shares. */
  String label(InputFile file) {
    for (int names = 1; names <= Path.of(file.name()).getNameCount(); names++) {
      String label = ending(file, names);
      if (endings.computeIfAbsent(names, this::countEndings).getOrDefault(label, 0L) == 1) {
        return label;
      }
    }
    return file.name();
  }

  /** The file itself, or a copy of its content if it is compressed. */
  Path unpack(Path file) throws IOException {
    try (FileBytes content = new FileBytes(file, count -> {})) {
      return content.isCompressed() ? copy(content) : file;
    }
  }

  /** Writes a stream to a temporary file, which lasts until this is closed. */
  private Path copy(InputStream bytes) throws IOException {
    Path copy = Files.createTempFile("nearmiss-", ".input");
    copy.toFile().deleteOnExit();
    copies.add(copy);
    try (OutputStream out = Files.newOutputStream(copy)) {
      bytes.transferTo(out);
    }
    return copy;
  }

  @Override
  public void close() {
    try {
      for (Path copy : copies) {
        Files.deleteIfExists(copy);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void add(String argument, InputStream standardInput) throws IOException {
    Path path = Path.of(argument);
    if (argument.equals("-")) {
      files.add(new InputFile("stdin", copy(standardInput)));
    } else if (Files.isDirectory(path)) {
      if (!addFolder(path)) {
        throw new IOException(
            "the folder holds no file ending in ." + EXTENSIONS.replace("|", ", ."));
      }
    } else if (Files.isRegularFile(path)) {
      addOnce(path);
    } else {
      try (InputStream pipe = Files.newInputStream(path)) {
        files.add(new InputFile(argument, copy(pipe)));
      }
    }
  }

  /** Returns whether the folder held a recording. */
  private boolean addFolder(Path folder) throws IOException {
    if (!seen.add(folder.toRealPath())) {
      return true;
    }
    List<Path> entries;
    try (Stream<Path> listing = Files.list(folder)) {
      entries = listing.sorted().toList();
    }
    boolean any = false;
    for (Path entry : entries) {
      String name = String.valueOf(entry.getFileName());
      if (name.startsWith(".") || BESIDE_BAG.matcher(name).matches()) {
        continue;
      }
      if (Files.isDirectory(entry)) {
        any |= addFolder(entry);
      } else if (Files.isRegularFile(entry) && RECORDING.matcher(name).matches()) {
        addOnce(entry);
        any = true;
      } else {
        passedOver.add(entry.toString());
      }
    }
    return any;
  }

  private void addOnce(Path file) {
    if (seen.add(file.toAbsolutePath().normalize())) {
      files.add(new InputFile(file.toString(), file));
    }
  }

  /** Puts the parts of each split bag in the place of its first. */
  private void joinSplitBags() {
    Map<Path, TreeMap<Integer, InputFile>> bags = new HashMap<>();
    Set<Path> mixed = new HashSet<>();
    for (InputFile file : files) {
      BagPart part = BagPart.of(file.content());
      if (part != null
          && bags.computeIfAbsent(part.recording(), name -> new TreeMap<>()).put(part.index(), file)
              != null) {
        // Two files with one number are not of one recording.
        mixed.add(part.recording());
      }
    }
    bags.keySet().removeAll(mixed);
    for (TreeMap<Integer, InputFile> parts : bags.values()) {
      InputFile first = parts.firstEntry().getValue();
      files.set(
          files.indexOf(first),
          new InputFile(first.name(), parts.values().stream().map(InputFile::content).toList()));
      files.removeAll(parts.tailMap(parts.firstKey(), false).values());
    }
  }

  private Map<String, Long> countEndings(int names) {
    return files.stream().collect(groupingBy(file -> ending(file, names), counting()));
  }

  private static String ending(InputFile file, int names) {
    Path path = Path.of(file.name());
    int count = path.getNameCount();
    return InputFile.withoutExtension(path.subpath(Math.max(0, count - names), count).toString())
        .replace('\\', '/');
  }
}
