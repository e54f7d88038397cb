package io.nearmiss.app.report;

import static io.nearmiss.core.text.Counts.count;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.report.Plot.Point;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One site's map of where encounters were closest, and the table of its busiest places. */
final class HotSpots {
  private static final int MOST_SITES = 8;
  private static final int MOST_SPOTS = 6;
  private static final int MOST_CELLS_ACROSS = 60;
  private static final int SHADES = 5;

  /** Metres that a map shows around its encounters, at least. */
  private static final double SURROUNDINGS = 2;

  /** More crosses than this would hide the map. */
  private static final int MOST_CROSSES = 80;

  /** The share of encounters, at each edge, that may be left off a map that they would squash. */
  private static final double STRAYS = 0.01;

  private static final Html CROSS =
      Html.of(
          "<path class='cross' d='M0-1.3l3-3 1.3 1.3-3 3 3 3-1.3 1.3-3-3-3 3-1.3-1.3 3-3-3-3 1.3-1.3z'/>");

  /** Pixels from a square to its letter, and about how many a square takes on a small map. */
  private static final double LEADER = 20;

  private static final double SQUARE_PIXELS = 7;

  private record Cell(long column, long row) {
    /** Roughly where on the page a letter lies that is so far from this square. */
    Point pixel(Point offset) {
      return new Point(
          (double) column * SQUARE_PIXELS + offset.x(), offset.y() - (double) row * SQUARE_PIXELS);
    }
  }

  private final IncidentGroup<String> site;
  private final FloorPlan floorPlan;
  private final Plot plot;
  private final double side;
  private final List<Incident> shown;
  private final List<IncidentGroup<Cell>> cells;

  /** The most encounters that each shade stands for. */
  private final int[] shadeLimits;

  static Html section(List<Incident> incidents, FloorPlan floorPlan) {
    List<IncidentGroup<String>> sites = IncidentGroup.by(incidents, each -> List.of(each.site()));
    return Html.of(
        "<section id='map'><h2>Hot spots</h2>{}{}</section>",
        Html.join(
            sites.stream().limit(MOST_SITES).map(each -> new HotSpots(each, floorPlan).html())),
        Html.when(
            sites.size() > MOST_SITES,
            "<p class='note'>The {} sites with the most encounters, of {}.</p>",
            MOST_SITES,
            count(sites.size())));
  }

  private HotSpots(IncidentGroup<String> site, FloorPlan floorPlan) {
    this.site = site;
    this.floorPlan = floorPlan;
    Area view = view();
    plot = new Plot(Axis.of(view.minX(), view.maxX()), Axis.of(view.minY(), view.maxY()));
    side = Axis.roundUp(view.longerSide() / MOST_CELLS_ACROSS);
    shown = site.incidents.stream().filter(each -> plot.holds(Plot.Point.closestOf(each))).toList();
    cells =
        IncidentGroup.by(
            shown,
            each ->
                List.of(
                    new Cell(line(each.closest().point().x()), line(each.closest().point().y()))));
    int most = cells.get(0).total();
    shadeLimits =
        IntStream.rangeClosed(1, SHADES)
            .map(shade -> (int) Math.ceil(most * Math.pow((double) shade / SHADES, 2)))
            .distinct()
            .toArray();
  }

  /** The encounters and the scene's obstacles, less whatever would shrink the rest to a speck. */
  private Area view() {
    Area bulk = span(STRAYS);
    Area all = span(0);
    Area area = all.longerSide() > 3 * bulk.longerSide() ? bulk : all;
    Area whole = floorPlan.extent(site.key).map(area::union).orElse(area);
    return (whole.longerSide() > Math.max(100, 4 * area.longerSide()) ? area : whole)
        .framed(1.2, 2.2);
  }

  private Area span(double leftOut) {
    double[] xs =
        site.incidents.stream().mapToDouble(each -> each.closest().point().x()).sorted().toArray();
    double[] ys =
        site.incidents.stream().mapToDouble(each -> each.closest().point().y()).sorted().toArray();
    int first = (int) (leftOut * xs.length);
    int last = xs.length - 1 - first;
    return Area.around(new Point(xs[first], ys[first]), SURROUNDINGS)
        .union(Area.around(new Point(xs[last], ys[last]), SURROUNDINGS));
  }

  private Html html() {
    floorPlan.drawSite(plot, site.key);
    long collisionCells = cells.stream().filter(cell -> cell.collisions() > 0).count();
    boolean crosses = collisionCells > 0 && collisionCells <= MOST_CROSSES;
    for (IncidentGroup<Cell> cell : cells) {
      int found = Arrays.binarySearch(shadeLimits, cell.total());
      plot.box(
          shade(found < 0 ? ~found : found), within(cell, 0), within(cell, 1), cell.describe());
      if (crosses && cell.collisions() > 0) {
        plot.pin(within(cell, 0.5), CROSS);
      }
    }
    Html spots = spots();
    return Html.of(
        """
        <div class='site'>{}
        <p class='note'>Where each pair was closest, seen from above, in squares of {}.{}</p>
        <div class='beside'><div>{}<p class='key'><span>Encounters:</span>{}{}{}</p></div>{}</div>
        </div>""",
        Html.when(
            !site.key.isEmpty(),
            "<h3>{} <small>{}</small></h3>",
            Html.name(site.key),
            site.describe()),
        Words.roundMetres(side),
        Html.when(
            shown.size() < site.total(),
            " Far outside this map: {}.",
            count(site.total() - shown.size(), "encounter", "encounters")),
        plot.map("Map of encounters", "x and y (m)"),
        Html.join(IntStream.range(0, shadeLimits.length).mapToObj(this::shadeKey)),
        Html.when(crosses, "<span><svg viewBox='-6 -6 12 12'>{}</svg>collision</span>", CROSS),
        floorPlan.key(site.key),
        spots);
  }

  /** Letters and lists the busiest squares, and the one with the most collisions. */
  private Html spots() {
    List<IncidentGroup<Cell>> spots =
        Stream.concat(
                cells.stream().limit(MOST_SPOTS),
                cells.stream().max(Comparator.comparingInt(IncidentGroup::collisions)).stream())
            .distinct()
            .toList();
    List<Point> taken = new ArrayList<>();
    spots.forEach(spot -> taken.add(spot.key.pixel(new Point(0, 0))));
    List<Category> categories = Category.shownFor(site.incidents);
    List<Html> rows = new ArrayList<>();
    for (IncidentGroup<Cell> spot : spots) {
      char letter = (char) ('A' + rows.size());
      Point offset = roomiestOffset(spot.key, taken);
      taken.add(spot.key.pixel(offset));
      plot.pin(
          within(spot, 0.5),
          Html.of(
              """
              <line class='leader' x2='{}' y2='{}'/><circle class='spot' cx='{}' cy='{}' r='8'/>
              <text class='spot' x='{}' y='{}'>{}</text>""",
              offset.x(),
              offset.y(),
              offset.x(),
              offset.y(),
              offset.x(),
              offset.y(),
              letter));
      rows.add(spotRow(letter, spot, categories));
    }
    return Html.of(
        "<table><thead><tr><th colspan='2'>Busiest squares</th>{}</tr></thead><tbody>{}</tbody></table>",
        Category.headings(categories),
        Html.join(rows.stream()));
  }

  /** Of eight places around a square, the first that is clear of other letters and squares. */
  private static Point roomiestOffset(Cell cell, List<Point> taken) {
    ToDoubleFunction<Point> room =
        offset -> {
          Point at = cell.pixel(offset);
          return taken.stream()
              .mapToDouble(other -> Math.hypot(other.x() - at.x(), other.y() - at.y()))
              .reduce(0.9 * LEADER, Math::min);
        };
    return IntStream.range(-1, 7)
        .mapToObj(
            i -> new Point(LEADER * Math.cos(i * Math.PI / 4), LEADER * Math.sin(i * Math.PI / 4)))
        .max(Comparator.comparingDouble(room))
        .orElseThrow();
  }

  private Html spotRow(char letter, IncidentGroup<Cell> cell, List<Category> categories) {
    Point centre = within(cell, 0.5);
    double precision = side >= 2 && side != 5 ? side : side / 10;
    return Html.of(
        """
        <tr><td class='letter'><b>{}</b></td><th scope='row'>x&nbsp;{}, y&nbsp;{}<br><small>{}</small></th>
        {}</tr>""",
        letter,
        Words.multiple(centre.x(), precision),
        Words.multiple(centre.y(), precision),
        commonestClasses(cell),
        Category.cells(categories, cell));
  }

  private static Html commonestClasses(IncidentGroup<Cell> cell) {
    var pairs = IncidentGroup.by(cell.incidents, each -> List.of(each.classes()));
    return Html.of(pairs.size() > 1 ? "most often {}" : "{}", Html.classes(pairs.get(0).key));
  }

  private Html shadeKey(int index) {
    int least = index == 0 ? 1 : shadeLimits[index - 1] + 1;
    int most = shadeLimits[index];
    return Html.of(
        "<span><i class='{}'></i>{}</span>",
        shade(index),
        least == most ? count(most) : count(least) + "–" + count(most));
  }

  /** Fewer shades than there are keep to the middle of the range. */
  private String shade(int index) {
    return "heat-" + (index + (SHADES - shadeLimits.length + 1) / 2);
  }

  private long line(double coordinate) {
    return (long) Math.floor(coordinate / side);
  }

  /** The point of a square that lies a share of the way along its diagonal. */
  private Point within(IncidentGroup<Cell> cell, double share) {
    return new Point(
        ((double) cell.key.column + share) * side, ((double) cell.key.row + share) * side);
  }
}
