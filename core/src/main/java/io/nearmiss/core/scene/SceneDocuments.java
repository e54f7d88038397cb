package io.nearmiss.core.scene;

import static io.nearmiss.core.scene.Complaints.quote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A scene's own document and those that it includes, read as one. A file comes before the files
 * that it includes, so its settings, globs and rules win over theirs.
 */
final class SceneDocuments {
  private static final List<String> KEYS =
      List.of(
          "include",
          "max_gap",
          "max_crowd",
          "hysteresis",
          "models",
          "obstacles",
          "zones",
          "rules",
          "frames",
          "origin",
          "clock_offsets");

  private final SceneFiles files;
  private final List<Field> roots = new ArrayList<>();
  private final Set<Path> seen = new HashSet<>();

  SceneDocuments(String text, Complaints complaints, SceneFiles files) {
    this.files = files;
    add(text, complaints, "the scene is empty; it needs at least 'models'");
  }

  Field own() {
    return roots.get(0);
  }

  /** Every value that the files give for a key. */
  List<Field> given(String key) {
    return roots.stream().map(root -> root.get(key)).filter(Field::isGiven).toList();
  }

  /** The first value for a key, which may not be {@linkplain Field#isGiven given}. */
  Field setting(String key) {
    return given(key).stream().findFirst().orElse(own().get(key));
  }

  /** The named entries of a section. No two files may use the same name. */
  List<Field> entries(String key, int most) {
    Map<String, Field> entries = new LinkedHashMap<>();
    for (Field section : given(key)) {
      for (Field entry : section.entries(most)) {
        Field earlier = entries.putIfAbsent(entry.key(), entry);
        if (earlier != null) {
          throw entry.refusal(
              quote(entry.key()) + " is given twice; it is also in " + earlier.complaints().file());
        }
      }
    }
    return limited(List.copyOf(entries.values()), most);
  }

  List<Field> items(String key, int most) {
    return limited(
        given(key).stream().flatMap(section -> section.items(most).stream()).toList(), most);
  }

  private static List<Field> limited(List<Field> all, int most) {
    if (all.size() > most) {
      throw all.get(most).refusal("the scene's files together have more than the limit of " + most);
    }
    return all;
  }

  private void add(String text, Complaints complaints, String ifEmpty) {
    Node document = YamlTree.parse(text, complaints);
    // An empty file may be one that is being written, so it never stands for "nothing".
    if (document instanceof Node.Absent) {
      throw complaints.refusal(Node.NO_LINE, ifEmpty);
    }
    Field root = Field.root(document, complaints);
    root.allowOnly(KEYS);
    roots.add(root);
    Field include = root.get("include");
    for (Field name :
        include.isEmpty() || include.isList()
            ? include.items(SceneLimits.INCLUDES)
            : List.of(include)) {
      include(name);
    }
  }

  /** A file is read once, however often it is named, so files may include each other. */
  private void include(Field name) {
    seen.add(identity(Path.of(name.complaints().file())));
    if (seen.add(identity(SceneFiles.pathOf(name)))) {
      if (roots.size() > SceneLimits.INCLUDES) {
        throw name.refusal("more than the limit of " + SceneLimits.INCLUDES + " included files");
      }
      SceneFiles.Named file = files.read(name, SceneLimits.FILE_BYTES);
      add(file.text(), file.complaints(), "this included file is empty");
    }
  }

  private static Path identity(Path file) {
    return file.toAbsolutePath().normalize();
  }
}
