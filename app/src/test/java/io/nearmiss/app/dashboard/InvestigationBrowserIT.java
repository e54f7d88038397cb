package io.nearmiss.app.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.nearmiss.schemas.EventType.COLLISION;
import static io.nearmiss.schemas.EventType.ENDED;
import static io.nearmiss.schemas.EventType.NEAR_MISS;
import static io.nearmiss.schemas.EventType.SEPARATED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.BoundingBox;
import io.nearmiss.app.browser.Chromium;
import io.nearmiss.app.host.Ports;
import io.nearmiss.app.live.TestTopics;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.RejectionReason;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import io.nearmiss.schemas.Vector;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What the page says of encounters, against topics whose every record the test has written. */
@Tag("browser")
class InvestigationBrowserIT {
  private static Chromium chromium;

  private TestTopics topics;
  private ScriptedMonitor monitor;
  private ScriptedFleet fleet;
  private Dashboard dashboard;
  private Page page;

  @BeforeAll
  static void launch() {
    PlaywrightAssertions.setDefaultAssertionTimeout(40_000);
    chromium = Chromium.launch();
  }

  @AfterAll
  static void quit() {
    chromium.close();
  }

  @BeforeEach
  void start() {
    topics = new TestTopics();
    topics.kafka().createTopics();
    monitor = new ScriptedMonitor(topics.kafka());
    fleet = new ScriptedFleet(topics.kafka());
    dashboard = dashboard(null);
    page = chromium.newPage(1366, 768);
    page.addInitScript(Chromium.NOTE_CANVAS_TEXT);
  }

  @AfterEach
  void stop() {
    page.close();
    dashboard.close();
    fleet.close();
    monitor.close();
    topics.close();
    assertThat(chromium.errors()).isEmpty();
  }

  @Test
  void anOpenPanelFollowsItsEncounterIntoTwoCollisions() {
    // amr-1 is a metre wide and stands at 0, and ann is a metre wide, so the gap is her x less 1.
    walk(96, 2, 2, 2, 2, 1.5);
    monitor.send(event("e", 0, NEAR_MISS, 100, 0.5, 1.84));
    page.navigate(dashboard.url() + "#encounter=e");
    assertLeastPlotted("0.50 m");
    assertThat(page.locator("#feed .distance")).hasText("≤ 0.50 m");

    walk(101, 1, 0.998);
    monitor.send(event("e", 1, COLLISION, 101, 0, 0.56));
    assertThat(page.locator("#detail-title")).hasText("Collision: amr-1 and ann");
    assertThat(page.locator("#facts")).containsText("Impact00:01:41.00 at 0.56 m/s");
    assertThat(page.locator("#facts")).not().containsText("1.84");
    assertLeastPlotted("−0.002 m");

    walk(103, 1.3, 1, 0.7);
    monitor.send(event("e", 2, SEPARATED, 102.5, 0.1, -0.3));
    monitor.send(event("e", 3, COLLISION, 104, 0, 2.5));
    assertThat(page.locator("#facts")).containsText("00:01:44.00 at 2.50 m/s, the hardest of 2");
    assertThat(page.locator("#feed .kind")).containsText("Collision × 2");
    assertThat(page.locator("#steps b"))
        .hasText(new String[] {"Near miss", "Collision", "Separated", "Collision"});
    assertLeastPlotted("−0.30 m");

    page.locator("#steps button").nth(1).click();
    assertThat(page.locator("#readout")).hasText("1.0 s · 0.00 m");
  }

  @Test
  void aRejectedPoseIsInNeitherThePlaybackNorTheDownload() throws IOException {
    walk(80, 9);
    walk(96, 2, 2, 2, 2, 1.5, 1.4, 1.6, 2, 2);
    monitor.reject(Samples.pose("ann", 100.5, 0.75, 0, "floor"), RejectionReason.LATE);
    monitor.accept(Samples.pose("bystander", 100, 5, 5, "floor"));
    monitor.send(event("e", 0, NEAR_MISS, 100, 0.5, 0.5));
    monitor.send(event("e", 1, ENDED, 102, 0.6, -0.2));
    page.navigate(dashboard.url() + "#encounter=e");

    assertLeastPlotted("0.40 m");
    Download download = page.waitForDownload(() -> page.click("#excerpt"));
    assertThat(download.suggestedFilename()).isEqualTo("encounter-e.zip");
    try (ZipFile zip = new ZipFile(download.path().toFile())) {
      String poses =
          new String(zip.getInputStream(zip.getEntry("poses.csv")).readAllBytes(), UTF_8);
      assertThat(poses).contains("101.000000,ann,1.4,").doesNotContain("100.5", "bystander");
    }
  }

  @Test
  void idsAreMatchedAndShownWhole() {
    String serial = "AcmeRobotics/MiR250-serial-00045";
    for (String id : List.of("amr-1", "amr-10", serial + 1, serial + 2)) {
      Event event = event(id, 0, NEAR_MISS, 100, 0.5, 1);
      event.setA(id);
      event.setSite(id.equals("amr-10") ? "yard" : "floor");
      monitor.send(event);
    }
    Status lost = Samples.status(StatusType.LOST, "amr-0", 50);
    lost.setSince(lost.getTime());
    monitor.send(lost);
    fleet.put("amr-01", 0, 0, "floor");
    fleet.put(serial + 1, 6, 3, "floor");
    fleet.put(serial + 2, 6, 6, "floor");
    page.navigate(dashboard.url());

    assertMapShows("serial-000451");
    assertMapShows("serial-000452");
    assertThat(page.locator("#feed li")).hasCount(4);
    assertThat(
            page.evaluate(
                "[...document.querySelectorAll('.pair')].some(p => p.scrollWidth > p.clientWidth)"))
        .isEqualTo(false);
    page.fill("[name=body]", "amr-1");
    assertThat(page.locator("#feed .pair")).hasText(new String[] {"amr-1 and ann"});
    page.fill("[name=body]", "amr-*");
    page.selectOption("#site-filter", "yard");
    assertThat(page.locator("#feed .pair")).hasText(new String[] {"amr-10 and ann"});
    assertThat(page.locator("#feed .kind")).containsText("yard");

    page.fill("#find", " amr-01 ");
    page.press("#find", "Enter");
    assertThat(page.locator("#following")).containsText("Following amr-01");
    page.click("#unwatched");
    page.click("#unwatched-list button:text-is('amr-0')");
    assertThat(page.locator("#following")).isHidden();
  }

  @Test
  void thePageIsNeverPlainlyLiveWhileSomethingGoesUnwatched() {
    fleet.put("amr-1", 0, 0, "floor");
    fleet.put("ann", 6, 0, "floor");
    page.navigate(dashboard.url());
    assertThat(page.locator("#state-name")).hasText("Live");
    assertThat(page.locator("#cautions")).isHidden();

    Status skewed = Samples.status(StatusType.SKEWED, "amr-1", System.currentTimeMillis() / 1e3);
    skewed.setUntil(skewed.getTime().plusSeconds(600));
    skewed.setDetail("set clock_offsets");
    monitor.send(skewed);
    assertThat(page.locator("#state-name")).hasText("Live, 1 unwatched");
    assertThat(page.locator("#bodies")).hasText("1");
    page.click("#unwatched");
    assertThat(page.locator("#unwatched-list > ul")).containsText("clock_offsets");
    page.click("#unwatched-list button:text-is('amr-1')");
    assertThat(page.locator("#following")).containsText("not watched");

    for (int i = 0; i < 60; i++) {
      monitor.send(Samples.status(StatusType.SILENT, "tag-" + i, 50));
    }
    Status missed = Samples.status(StatusType.MISSED, null, 200);
    missed.setSince(Samples.instant(60));
    missed.setUntil(Samples.instant(72));
    monitor.send(missed);
    assertThat(page.locator("#cautions")).containsText(Pattern.compile("0:01:00 to .*0:01:12"));
    assertThat(page.locator("#unwatched-list")).containsText("The latest 50 of 61");
  }

  @Test
  void aMovingMouseHoldsNewRowsOnlyBrieflyAndSaysSo() {
    monitor.send(event("first", 0, NEAR_MISS, 100, 0.5, 1));
    page.navigate(dashboard.url());
    assertThat(page.locator("#feed li")).hasCount(1);
    page.evaluate(
        """
        () => {
          const move = () => feed.dispatchEvent(new MouseEvent("mousemove"));
          move();
          setInterval(move, 50);
          const note = () => (document.body.dataset.said ||= waiting.textContent);
          new MutationObserver(note).observe(waiting, { childList: true });
        }""");

    monitor.send(event("second", 0, NEAR_MISS, 101, 0.5, 1));

    assertThat(page.locator("#feed li")).hasCount(2);
    assertThat(page.locator("body")).hasAttribute("data-said", "1 new, held for the pointer");
  }

  @Test
  void aLinkSurvivesSigningInAndTheAddressCanBeEdited() {
    monitor.send(event("e", 0, NEAR_MISS, 100, 0.5, 1));
    fleet.put("ann", 0, 0, "floor");
    fleet.put("bob", 0, 0, "yard");
    try (Dashboard guarded = dashboard("a+token+of+enough+length")) {
      page.navigate(guarded.url() + "#site=yard&encounter=e");
      page.fill("#token", "wrong");
      page.press("#token", "Enter");
      assertThat(page.locator("#refused")).isVisible();
      assertThat(page.locator("#token")).isFocused();
      page.fill("#token", "a+token+of+enough+length");
      page.press("#token", "Enter");

      assertThat(page.locator("#detail-title")).hasText("Near miss: amr-1 and ann");
      assertThat(page.locator("#site")).hasValue("yard");
      page.evaluate("location.hash = 'site=floor&encounter=other'");
      assertThat(page.locator("#site")).hasValue("floor");
      assertThat(page.locator("#detail-title")).containsText("no encounter with this id");
      page.press("#map", "Escape");
      assertThat(page.locator("#detail")).isHidden();
      assertThat(page).hasURL(guarded.url() + "#site=floor");

      // An open page would notice the missing cookie, and reload itself.
      page.navigate("about:blank");
      page.context().clearCookies();
      page.navigate(guarded.url() + "?token=a+token+of+enough+length#encounter=e");
      assertThat(page.locator("#detail-title")).hasText("Near miss: amr-1 and ann");
      assertThat(page.url()).doesNotContain("token");
    }
  }

  @Test
  void thePanelFitsASmallLaptopAndLeavesAPhonesFeedInPlace() {
    walk(96, 2, 2, 2, 2, 1.5);
    for (int i = 0; i < 20; i++) {
      monitor.send(event("e" + i, 0, NEAR_MISS, 100, 0.5, 1));
    }
    page.setViewportSize(1024, 600);
    page.navigate(dashboard.url() + "#encounter=e1");
    assertThat(page.locator("#play"))
        .isInViewport(new LocatorAssertions.IsInViewportOptions().setRatio(1));
    page.click("#close-detail");

    page.setViewportSize(360, 740);
    Locator row = page.locator("#feed button").nth(15);
    // Playwright may scroll again before it clicks, so the page notes where the row then was.
    assertThat(page.locator("#feed button")).hasCount(20);
    assertThat(page.locator("body")).hasAttribute("data-state", "LIVE");
    row.evaluate("row => row.onpointerdown = () => window.rowTop = row.getBoundingClientRect().y");
    row.click();
    double top = ((Number) page.evaluate("rowTop")).doubleValue();
    assertThat(page.locator("#detail-title")).isInViewport();
    page.goBack();
    assertThat(page.locator("#detail")).isHidden();
    assertThat(row.boundingBox().y).isCloseTo(top, within(1.0));
  }

  @Test
  void aCourtyardStaysOpenAndTheOutsideOfAFenceIsTinted() {
    String yaml =
        """
        models: {ball: {match: "*", shape: {type: sphere, radius: 1}}}
        obstacles:
          block: {shape: {type: prism, top: 3, position: [500000, 5000000, 0], yaw: 1.5708,
                          outline: [[-20, -10], [20, -10], [20, 10], [-20, 10]],
                          holes: [[[-5, -5], [5, -5], [5, 5], [-5, 5]]]}}
          field: {keep_in: true, shape: {type: box, size: [80, 80, 9], position: [500000, 5000000, 0]}}
        """;
    dashboard.close();
    dashboard =
        Dashboard.start(
            PoseTopics.of(topics.kafka(), new SceneSource("scene", yaml, null).parse()),
            new Endpoint(Ports.LOOPBACK, 0, null));
    page.navigate(dashboard.url());
    // The fence fills the map's height. Each place is some metres east and north of its middle.
    page.waitForFunction(
        """
        () => {
          const canvas = document.querySelector("#map canvas");
          if (!canvas?.height) return false;
          const scale = (canvas.height - 40) / 80;
          const paint = (x, y) => {
            const { data } = canvas.getContext("2d").getImageData(
              canvas.width / 2 + x * scale, canvas.height / 2 - y * scale, 1, 1);
            return data[3] === 0 ? "clear" : data[3] === 255 ? "solid" : "tinted";
          };
          return `${[paint(2, 2), paint(2, 14), paint(14, 2), paint(44, 2)]}` === "clear,solid,clear,tinted";
        }""");
  }

  @Test
  void warningsBreachesAndPossibleContactsAreToldApart() {
    double now = System.currentTimeMillis() / 1e3;
    fleet.put("amr-1", 0, 0, "floor");
    fleet.put("ann", 6, 0, "floor");
    Event warning = event("w", 0, EventType.WARNING, now, 5, 0);
    warning.setTimeToContact(600.0);
    warning.setContactPoint(new Vector(3.0, 3.0, 0.0));
    Event doubtful = event("d", 1, ENDED, 100, 0.2, 0);
    doubtful.setUncertainty(0.15);
    doubtful.setThresholdVertical(3.0);
    doubtful.setPointB(new Vector(1.0, 0.0, 0.2));
    monitor.send(warning);
    monitor.send(event("b", 1, EventType.BREACH, 101, 0, 1));
    monitor.send(doubtful);
    page.navigate(dashboard.url());

    assertThat(page.locator("#feed .kind b"))
        .hasText(new String[] {"Breach", "Warning", "Possible contact"});
    assertMapShows("in 5\\d\\d\\.\\d s");
    page.locator("#feed button").last().click();
    assertThat(page.locator("#facts")).containsText("0.20 m ± 0.15 m");
    assertThat(page.locator("#facts")).containsText("0.0 and 0.2 m up, ↕ 0.20 m");
    page.selectOption("[name=type]", "collision");
    assertThat(page.locator("#feed li")).hasCount(0);
  }

  @Test
  void theEdgeOfABodyCanBeClickedAndAChangedSceneIsTakenUp() {
    fleet.put("amr-1", 0, 0, "floor");
    page.navigate(dashboard.url());
    assertMapShows("amr-1");

    dashboard.show(
        new SceneSource(
                "new", "models: {barge: {match: '*', shape: {type: box, size: [3, 3, 1]}}}", null)
            .parse());

    assertThat(page.locator("#legend")).containsText("barge");
    assertMapShows("amr-1");
    // Fit shows 4 m, so a metre is about a quarter of the map's height.
    BoundingBox map = page.locator("#map").boundingBox();
    page.mouse().click(map.x + map.width / 2 + map.height / 4, map.y + map.height / 2);
    assertThat(page.locator("#following")).containsText("Following amr-1 (barge)");
  }

  /** A pose a second of amr-1 at the origin, and of ann at each x in turn. */
  private void walk(int from, double... xs) {
    for (int i = 0; i < xs.length; i++) {
      monitor.accept(Samples.pose("amr-1", from + i, 0, 0, "floor"));
      monitor.accept(Samples.pose("ann", from + i, xs[i], 0, "floor"));
    }
  }

  private static Event event(
      String id, int seq, EventType type, double time, double distance, double speed) {
    Event event = Samples.event(id, seq, type, time, distance);
    event.setClosingSpeed(speed);
    return event;
  }

  private void assertLeastPlotted(String distance) {
    assertThat(page.locator("#plot"))
        .hasAttribute("aria-label", "Distance against time. The least is " + distance + ".");
  }

  private void assertMapShows(String text) {
    assertThat(page.locator("#map canvas").last()).hasAttribute("data-text", Pattern.compile(text));
  }

  private Dashboard dashboard(String token) {
    return Dashboard.start(
        PoseTopics.of(topics.kafka(), Samples.SCENE), new Endpoint(Ports.LOOPBACK, 0, token));
  }
}
