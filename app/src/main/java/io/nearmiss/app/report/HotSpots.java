package io.nearmiss.app.report;

import static io.nearmiss.core.text.Counts.count;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.report.Plot.Point;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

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

  private record Cell(long column, long row) {
    boolean crowds(Cell other) {
      return Math.abs(column - other.column) <= 2 && Math.abs(row - other.row) <= 2;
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

  /** Letters the busiest squares that are far enough apart to be read, and lists them. */
  private Html spots() {
    List<Cell> lettered = new ArrayList<>();
    List<Html> rows = new ArrayList<>();
    for (IncidentGroup<Cell> cell : cells) {
      if (lettered.size() < MOST_SPOTS && lettered.stream().noneMatch(cell.key::crowds)) {
        char letter = (char) ('A' + lettered.size());
        lettered.add(cell.key);
        plot.pin(
            within(cell, 1),
            Html.of(
                "<circle class='spot' cx='5' cy='-5' r='8'/><text class='spot' x='5' y='-5'>{}</text>",
                letter));
        rows.add(spotRow(letter, cell));
      }
    }
    return Html.of(
        """
        <table><thead><tr><th colspan='2'>Busiest squares</th><th class='number'>Collisions</th>
        <th class='number'>Near misses</th></tr></thead><tbody>{}</tbody></table>""",
        Html.join(rows.stream()));
  }

  private Html spotRow(char letter, IncidentGroup<Cell> cell) {
    Point centre = within(cell, 0.5);
    double precision = side >= 2 && side != 5 ? side : side / 10;
    return Html.of(
        """
        <tr><td class='letter'><b>{}</b></td><th scope='row'>x&nbsp;{}, y&nbsp;{}<br><small>{}</small></th>
        <td class='number'>{}</td><td class='number'>{}</td></tr>""",
        letter,
        Words.multiple(centre.x(), precision),
        Words.multiple(centre.y(), precision),
        commonestClasses(cell),
        count(cell.collisions()),
        count(cell.nearMisses()));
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
