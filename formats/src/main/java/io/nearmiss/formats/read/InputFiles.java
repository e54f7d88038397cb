package io.nearmiss.formats.read;

import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.read.bag.BagPart;
import java.io.Closeable;
import java.io.File;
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
  private Labels labels = new Labels(List.of());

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
    found.labels =
        new Labels(
            found.files.stream().map(file -> InputFile.withoutExtension(file.name())).toList());
    return found;
  }

  /** Whether an argument can be looked into without using it up, as a pipe would be. */
  static boolean isStored(String argument) {
    return !argument.equals("-")
        && (new File(argument).isFile() || new File(argument).isDirectory());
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

  /** Tells of the files in folders whose names do not look like recordings. */
  void notePassedOver(Notes notes) {
    if (!passedOver.isEmpty()) {
      notes.add("not read, as not named like a recording: " + Notes.some(passedOver));
    }
  }

  /** The shortest ending of the file's path, without its extension, that no other file shares. */
  String label(InputFile file) {
    String label = labels.of(InputFile.withoutExtension(file.name()));
    return label == null ? file.name() : label;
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
}
