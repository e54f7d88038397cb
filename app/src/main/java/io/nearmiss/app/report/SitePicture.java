package io.nearmiss.app.report;

import io.nearmiss.app.report.Plot.Point;
import io.nearmiss.core.pose.Admission;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Landmark;
import io.nearmiss.core.scene.Model;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.Counts;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A scene from above as one SVG file, with the paths of a recording and its contacts. */
public final class SitePicture {
  private static final int MOST_SITES = 8;
  private static final int MOST_CONTACTS = 300;
  private static final int COLOURS = 6;

  /** Pixels. */
  private static final double WIDTH = 1400;

  private static final double MARGIN = 70;
  private static final double LINE = 24;

  /**
   * If the paths or the scenery are smaller than this share of the map, they get one of their own.
   */
  private static final double SMALL = 0.25;

  private final Scene scene;
  private final List<String> classes;
  private final List<Event> contacts = new ArrayList<>();
  private long contactsLeftOut;

  public SitePicture(Scene scene) {
    this.scene = scene;
    this.classes = scene.models().stream().map(Model::className).distinct().toList();
  }

  /** Marks the event, if it is a collision or a breach. */
  public void add(Event event) {
    if (event.getType() == EventType.COLLISION || event.getType() == EventType.BREACH) {
      if (contacts.size() < MOST_CONTACTS) {
        contacts.add(event);
      } else {
        contactsLeftOut++;
      }
    }
  }

  /** The picture. The readings must be in time order, and are gone through twice. */
  public String svg(Iterable<Reading> readings) {
    FloorPlan floor = new FloorPlan(scene);
    Map<String, Area> visited = new TreeMap<>();
    forEachPose(
        readings,
        pose ->
            visited.merge(
                pose.site(), Area.around(pose.point(), pose.model().shape().reach()), Area::union));
    Set<String> sites = new LinkedHashSet<>(visited.keySet());
    Landmark.allOf(scene).stream()
        .map(Landmark::site)
        .filter(Objects::nonNull)
        .sorted()
        .forEach(sites::add);
    List<PathMap> maps = new ArrayList<>();
    for (String site : sites.isEmpty() ? List.of("") : sites.stream().limit(MOST_SITES).toList()) {
      views(floor.extent(site).orElse(null), visited.get(site))
          .forEach(view -> maps.add(new PathMap(floor, site, view)));
    }
    forEachPose(readings, pose -> maps.forEach(map -> map.add(pose)));
    maps.forEach(map -> contacts.forEach(map::mark));

    List<String> notes = new ArrayList<>();
    if (sites.size() > MOST_SITES) {
      notes.add(
          "Only " + MOST_SITES + " of the " + Counts.count(sites.size()) + " sites are shown.");
    }
    if (contactsLeftOut > 0) {
      notes.add("Only the first " + MOST_CONTACTS + " contacts are marked.");
    }
    if (maps.stream().anyMatch(PathMap::isFull)) {
      notes.add("The paths are cut short; choose a period with --from and --to.");
    }
    return page(maps, notes, !visited.isEmpty());
  }

  private static List<Area> views(@Nullable Area scenery, @Nullable Area paths) {
    List<Area> parts = Stream.of(scenery, paths).filter(Objects::nonNull).toList();
    Area whole = parts.stream().reduce(Area::union).orElse(Area.around(new Point(0, 0), 5));
    return Stream.concat(
            Stream.of(whole),
            parts.stream().filter(part -> part.longerSide() < SMALL * whole.longerSide()))
        .map(view -> view.union(Area.around(new Point(view.minX(), view.minY()), 0.5)).framed(1, 3))
        .toList();
  }

  private String page(List<PathMap> maps, List<String> notes, boolean withPaths) {
    List<Html> parts = new ArrayList<>();
    double top = 1.5 * LINE;
    parts.add(key(top, withPaths));
    for (String note : notes) {
      top += LINE;
      parts.add(Html.of("<text x='{}' y='{}'>{}</text>", MARGIN, top, note));
    }
    for (PathMap map : maps) {
      double width = WIDTH - 2 * MARGIN;
      top += 1.5 * LINE;
      parts.add(
          Html.of(
              "<text class='title' x='{}' y='{}'>{} from above, with x and y in metres</text>",
              MARGIN,
              top,
              map.site.isEmpty() ? "The scene" : "The site '" + map.site + "'"));
      parts.add(map.finish(width).placed(MARGIN, top + LINE / 2, width));
      top += width * map.plot.y.length() / map.plot.x.length() + 1.5 * LINE;
    }
    return Html.of(
            """
        <svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {} {}'>
        <style>{}</style><rect class='paper' width='100%' height='100%'/>
        {}</svg>
        """,
            WIDTH, top + LINE, Document.styleSheet("picture.css"), Html.join(parts.stream()))
        .toString();
  }

  private Html key(double top, boolean withPaths) {
    Map<String, String> labels = new LinkedHashMap<>();
    Landmark.allOf(scene).stream()
        .map(Landmark::kind)
        .distinct()
        .forEach(kind -> labels.put(FloorPlan.style(kind), FloorPlan.label(kind)));
    contacts.forEach(
        contact -> labels.put(Words.of(contact.getType()), Words.of(contact.getType())));
    for (int i = 0; withPaths && i < classes.size(); i++) {
      labels.merge("body class-" + i % COLOURS, classes.get(i), (some, more) -> some + ", " + more);
    }
    List<Html> entries = new ArrayList<>();
    double left = MARGIN;
    for (Map.Entry<String, String> label : labels.entrySet()) {
      entries.add(
          Html.of(
              "<rect class='{}' x='{}' y='{}' width='14' height='14'/><text x='{}' y='{}'>{}</text>",
              label.getKey(),
              left,
              top - 12,
              left + 20,
              top,
              label.getValue()));
      left += 44 + 7.5 * label.getValue().length();
    }
    return Html.join(entries.stream());
  }

  private void forEachPose(Iterable<Reading> readings, Consumer<PathMap.Placed> action) {
    Admission admission = new Admission(scene);
    for (Reading reading : readings) {
      if (admission.admit(reading) instanceof ReceivedPose pose) {
        Model model = Objects.requireNonNull(scene.modelFor(pose.body(), pose.model()));
        action.accept(
            new PathMap.Placed(
                pose.body(),
                pose.time(),
                scene.siteOf(pose.site()),
                scene.place(pose.site(), pose.transform()),
                model,
                classes.indexOf(model.className()) % COLOURS));
      }
    }
  }
}
