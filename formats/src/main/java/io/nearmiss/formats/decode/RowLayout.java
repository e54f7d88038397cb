package io.nearmiss.formats.decode;

import static java.util.stream.Collectors.joining;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.text.UnusableInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How rows with the same columns give poses: one each, or several bodies' side by side. */
public final class RowLayout {
  private static final int MOST_SIDE_BY_SIDE = 500;
  private static final int MOST_NAMED = 6;

  /** One body's columns. The owner is null where a column or the file names the body. */
  private record Part(Columns columns, @Nullable String owner) {}

  private final List<Part> parts;
  private final RowPoses[] poses;
  private final boolean searched;

  private RowLayout(List<Part> parts, boolean searched, PoseContext context) {
    this.parts = parts;
    this.searched = searched;
    poses =
        parts.stream()
            .map(part -> new RowPoses(part.columns, context, part.owner))
            .toArray(RowPoses[]::new);
  }

  /**
   * Works out what the columns hold.
   *
   * @param header where {@code written} come from a flag, the file's own, which may give units
   * @throws UnusableInputException if they give no pose, or could be read in two ways
   */
  public static RowLayout of(List<String> written, List<String> header, PoseContext context) {
    ColumnNames names = new ColumnNames(written);
    NamedFields fields = new NamedFields(names, context.options().mappings);
    List<Place> places = fields.hasPosition() ? List.of() : Place.among(names);
    if (places.size() > 1) {
      return new RowLayout(partsOf(places, names, fields, context), true, context);
    }
    fields.addCompanions(places.isEmpty() ? null : places.get(0));
    Columns columns = new Columns(names, new ColumnNames(header), fields, context);
    return new RowLayout(List.of(new Part(columns, null)), !places.isEmpty(), context);
  }

  /** Bodies side by side, each with the names of the columns, in which the others' are empty. */
  public static RowLayout of(Map<String, List<String>> namesByBody, PoseContext context) {
    List<Part> parts = new ArrayList<>();
    namesByBody.forEach((body, names) -> parts.add(part(body, names, null, context)));
    return new RowLayout(parts, false, context);
  }

  /** Whether some of these names stand for a position, whatever else they lack. */
  static boolean holdsPosition(List<String> written, PoseContext context) {
    ColumnNames names = new ColumnNames(written);
    return new NamedFields(names, context.options().mappings).hasPosition()
        || !Place.among(names).isEmpty();
  }

  /** The same columns, read with another decimal mark. */
  public RowLayout in(PoseContext context) {
    return new RowLayout(parts, searched, context);
  }

  /** Adds the row's poses, or why it has none. A body beside others may have no pose in a row. */
  public void read(Row row, RecordSource source, List<Reading> out) {
    for (int i = 0; i < poses.length; i++) {
      if (parts.get(i).owner == null || poses[i].hasPosition(row)) {
        out.add(poses[i].read(row, source));
      }
    }
  }

  /** How the rows so far were understood. */
  public String describe() {
    if (parts.get(0).owner == null) {
      return poses[0].describe();
    }
    String named =
        parts.stream()
            .limit(MOST_NAMED)
            .map(part -> BadValue.quote(String.valueOf(part.owner)))
            .collect(joining(", "));
    String more = parts.size() > MOST_NAMED ? " and " + (parts.size() - MOST_NAMED) + " more" : "";
    return "bodies side by side (" + named + more + "), the first with " + poses[0].describe();
  }

  /**
   * Reports what the rows so far, taken together, cast doubt on.
   *
   * @param amongFiles whether other files are read with this one
   * @throws UnusableInputException if they could as well be read another way
   */
  public void review(boolean amongFiles, Consumer<String> warnings) {
    for (RowPoses each : poses) {
      each.review(amongFiles, warnings);
    }
  }

  /** The entries of {@code --map} that found their column here. */
  public List<String> mappingsUsed() {
    return parts.stream().flatMap(part -> part.columns.mappingsUsed().stream()).toList();
  }

  /** The columns that are read as numbers or times, in order. */
  public int[] numeric() {
    return parts.stream()
        .flatMapToInt(part -> part.columns.numeric())
        .distinct()
        .sorted()
        .toArray();
  }

  public boolean startsWithBody() {
    return parts.get(0).columns.sourcesOf(PoseField.BODY).contains(0);
  }

  boolean namesBody() {
    return parts.get(0).columns.has(PoseField.BODY);
  }

  /** Whether the position has no usual or mapped name, so that another reading comes first. */
  boolean wasSearched() {
    return searched;
  }

  boolean hasPoses() {
    return Arrays.stream(poses).anyMatch(RowPoses::hasPoses);
  }

  private static List<Part> partsOf(
      List<Place> places, ColumnNames names, NamedFields fields, PoseContext context) {
    List<String> owners = withoutSharedPath(places.stream().map(Place::owner).toList());
    boolean namesBody =
        fields.has(PoseField.BODY)
            && (fields.mapped.contains(PoseField.BODY)
                || PoseField.BODY.match(names.get(fields.column(PoseField.BODY)))
                    > PoseField.VAGUE);
    if (namesBody || owners.contains("") || Set.copyOf(owners).size() < owners.size()) {
      throw new UnusableInputException(
          "the position could be any of %s; choose with --map %s"
              .formatted(
                  names.listed(places.stream().mapToInt(Place::column)),
                  places.get(0).isGeographic() ? "lat=NAME" : "x=NAME"));
    }
    if (places.size() > MOST_SIDE_BY_SIDE) {
      throw new UnusableInputException(
          "it has more than " + MOST_SIDE_BY_SIDE + " bodies side by side; give each its own rows");
    }
    List<List<String>> scopes = places.stream().map(place -> ownScope(place, places)).toList();
    int[] holders = names.all().map(i -> holder(names.get(i), scopes)).toArray();
    List<Part> parts = new ArrayList<>();
    for (int i = 0; i < places.size(); i++) {
      int body = i;
      List<String> own =
          names
              .all()
              .mapToObj(c -> holders[c] < 0 || holders[c] == body ? names.get(c).written() : "")
              .toList();
      parts.add(part(owners.get(i), own, places.get(i), context));
    }
    return parts;
  }

  private static Part part(
      String owner, List<String> written, @Nullable Place place, PoseContext context) {
    ColumnNames names = new ColumnNames(written);
    NamedFields fields = new NamedFields(names, context.options().mappings);
    fields.addCompanions(place);
    fields.drop(PoseField.BODY);
    return new Part(new Columns(names, new ColumnNames(List.of()), fields, context), owner);
  }

  /** The fewest leading words that tell a place from all the others. */
  private static List<String> ownScope(Place place, List<Place> places) {
    List<String> scope = place.name().scope();
    for (int length = 1; length < scope.size(); length++) {
      List<String> start = scope.subList(0, length);
      if (places.stream().filter(other -> other.name().isIn(start)).count() == 1) {
        return start;
      }
    }
    return scope;
  }

  /** The body with the longest scope that holds a column, or -1 for a column that all share. */
  private static int holder(ColumnName name, List<List<String>> scopes) {
    return IntStream.range(0, scopes.size())
        .filter(i -> name.isIn(scopes.get(i)))
        .boxed()
        .max(Comparator.comparingInt(i -> scopes.get(i).size()))
        .orElse(-1);
  }

  /** Makes {@code a} and {@code b} of {@code robots/a} and {@code robots/b}. */
  private static List<String> withoutSharedPath(List<String> owners) {
    String first = owners.get(0).substring(0, owners.get(0).indexOf('/') + 1);
    return first.isEmpty() || !owners.stream().allMatch(owner -> owner.startsWith(first))
        ? owners
        : withoutSharedPath(owners.stream().map(id -> id.substring(first.length())).toList());
  }
}
