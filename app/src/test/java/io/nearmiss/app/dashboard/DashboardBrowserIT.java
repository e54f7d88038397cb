package io.nearmiss.app.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import io.nearmiss.app.broker.EmbeddedBroker;
import io.nearmiss.app.browser.Chromium;
import io.nearmiss.app.host.Ports;
import io.nearmiss.app.monitor.EmbeddedMonitor;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.live.LiveSettings;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The page in Chromium, over a real broker and the real job. */
@Tag("browser")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DashboardBrowserIT {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  @TempDir static Path data;
  private static EmbeddedBroker broker;
  private static KafkaConnection kafka;
  private static EmbeddedMonitor monitor;
  private static Dashboard dashboard;
  private static ScriptedFleet fleet;
  private static Chromium chromium;

  private Page page;

  @BeforeAll
  static void start() {
    PlaywrightAssertions.setDefaultAssertionTimeout(90_000);
    broker = EmbeddedBroker.start(0, data.resolve("broker"));
    kafka = KafkaConnection.to(broker.bootstrap());
    kafka.createTopics();
    monitor = EmbeddedMonitor.start(LiveSettings.of(kafka, Samples.SOURCE), data.resolve("state"));
    dashboard = dashboard(0, null);
    fleet = new ScriptedFleet(kafka);
    // A box and a sphere, both a metre across, that stand 0.3 m apart throughout.
    fleet.put("amr-1", 0, 0, "floor");
    fleet.put(MARKUP, 1.3, 0, "floor");
    fleet.put("yard-tag", 4, 5, "yard");
    chromium = Chromium.launch();
  }

  @AfterAll
  static void stop() {
    chromium.close();
    dashboard.close();
    monitor.close();
    broker.close();
  }

  @BeforeEach
  void open() {
    page = chromium.newPage(1366, 768);
    page.addInitScript(Chromium.NOTE_CANVAS_TEXT);
    page.navigate(dashboard.url());
    assertState("Live");
  }

  @AfterEach
  void close() {
    page.close();
    assertThat(chromium.errors()).isEmpty();
  }

  @Test
  void showsAnOpenEncounterAfterAReloadWithItsIdsAsText() {
    assertThat(rowOf(MARKUP)).containsText("OPEN");

    page.reload();

    assertThat(rowOf(MARKUP)).containsText("OPEN");
    page.selectOption("#site", "floor");
    assertMapShows("0.30 m");
    rowOf(MARKUP).click();
    assertThat(page.locator("#detail-title")).hasText("Near miss: " + MARKUP + " and amr-1");
    assertThat(page.locator("main img")).hasCount(0);
  }

  @Test
  void playsBackACollisionChosenByKeyboard() {
    fleet.put("amr-2", 20, 0, "floor");
    fleet.put("bob", 22, 0, "floor");
    page.waitForTimeout(300);
    fleet.put("bob", 20.8, 0, "floor");
    page.selectOption("[name=type]", "collision");
    assertThat(page.locator("#feed li")).hasText(new Pattern[] {Pattern.compile("amr-2 and bob")});
    fleet.put("bob", 22, 0, "floor");
    assertThat(rowOf("bob")).not().containsText("OPEN");

    rowOf("bob").press("Enter");

    assertThat(page.locator("#facts")).containsText("−0.20 m (overlap)");
    assertThat(page.locator("#plot"))
        .hasAttribute("aria-label", "Distance against time. The least is −0.20 m.");
    page.locator("#moment").press("End");
    assertThat(page.locator("#readout")).containsText("1.00 m");
    assertThat(page.locator("#play")).hasText("Play");
    page.keyboard().press("Escape");
    assertThat(page.locator("#detail")).isHidden();
    assertThat(rowOf("bob")).isFocused();

    page.selectOption("[name=class]", "rack");
    assertThat(page.locator("#feed-note")).hasText("No alerts match these filters.");
  }

  @Test
  void findsABodyOnAnotherSiteAtPhoneWidth() {
    page.setViewportSize(360, 740);
    assertThat(page.locator("#site")).containsText("yard");

    page.fill("#find", "YARD");
    page.press("#find", "Enter");

    assertThat(page.locator("#following")).hasText("Following yard-tag (person), at 4.0, 5.0, 0.0");
    assertMapShows("yard-tag");
    rowOf(MARKUP).click();
    assertThat(page.locator("#plot")).isVisible();
    assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(360);
    page.press("#map", "ArrowLeft");
    assertThat(page.locator("#following")).isHidden();
    page.reload();
    assertThat(page.locator("#site")).hasValue("yard");
  }

  @Test
  void namesLostBodiesAndRejections() {
    fleet.put("leaver", 50, 0, "floor");
    fleet.put("rack", 60, 0, "floor");
    assertThat(page.locator("#rejection-list")).containsText("Obstacle name");
    fleet.silence("rack");
    fleet.silence("leaver");

    assertThat(page.locator("#unwatched-list")).containsText("leaver");
    page.click("#unwatched");
    page.click("#unwatched-list button:text-is('leaver')");

    assertThat(page.locator("#following")).containsText("leaver (person), not watched");
  }

  @Test
  void asksForTheTokenOnce() {
    try (Dashboard guarded = dashboard(0, "a-token-of-enough-length")) {
      page.navigate(guarded.url());
      for (String token : List.of("a-wrong-one", "a-token-of-enough-length")) {
        page.fill("#token", token);
        page.press("#token", "Enter");
        assertThat(page.locator(token.contains("wrong") ? "#refused" : "#map")).isVisible();
      }
      page.reload();
      assertThat(rowOf(MARKUP)).isVisible();
    }
  }

  /** Comes last, since it takes the stack apart. */
  @Test
  @Order(Integer.MAX_VALUE)
  void everyKindOfSilenceRaisesTheAlarm() {
    int port = URI.create(dashboard.url()).getPort();
    dashboard.close();
    assertAlarm("Disconnected");
    assertThat(page.locator("#rate")).hasText("–");
    dashboard = dashboard(port, null);
    assertState("Live");
    assertThat(rowOf(MARKUP)).containsText("OPEN");

    fleet.close();
    assertAlarm("Stalled");
    assertThat(page.locator("#trouble-advice")).containsText("No usable pose has come");

    monitor.close();
    assertAlarm("Monitor down");

    broker.close();
    assertAlarm("Kafka down");
    assertThat(page.request().get(dashboard.url() + "healthz").status()).isEqualTo(503);
    broker = EmbeddedBroker.start(broker.port(), data.resolve("broker"));
    assertAlarm("Monitor down");
  }

  private void assertState(String name) {
    assertThat(page.locator("#state-name")).containsText(name);
  }

  private void assertAlarm(String name) {
    assertState(name);
    assertThat(page.locator("#trouble")).isVisible();
    assertThat(page.locator("#stamp")).isVisible();
    assertThat(page.title()).contains(name);
  }

  private void assertMapShows(String text) {
    assertThat(page.locator("#map canvas").last()).hasAttribute("data-text", Pattern.compile(text));
  }

  private Locator rowOf(String body) {
    return page.locator("#feed button", new Page.LocatorOptions().setHasText(body)).first();
  }

  private static Dashboard dashboard(int port, String token) {
    return Dashboard.start(
        PoseTopics.of(kafka, Samples.SCENE), new Endpoint(Ports.LOOPBACK, port, token));
  }
}
