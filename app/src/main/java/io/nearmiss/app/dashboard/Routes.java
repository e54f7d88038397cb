package io.nearmiss.app.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.javalin.config.RoutesConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.http.UnauthorizedResponse;
import io.nearmiss.app.dashboard.Liveness.State;
import io.nearmiss.app.excerpt.Excerpt;
import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.incident.Step;
import java.io.IOException;
import java.io.InputStream;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the server answers. Nothing here changes anything. */
final class Routes {
  private static final int MOST_ALERTS = 100;
  private static final int MOST_MATCHES = 12;

  private record Alerts(int open, int matching, boolean partial, List<EncounterView> encounters) {}

  private record Whereabouts(String id, String site) {}

  private final TokenAuthentication authentication;
  private final Supplier<LiveView> view;

  Routes(TokenAuthentication authentication, Supplier<LiveView> view) {
    this.authentication = authentication;
    this.view = view;
  }

  void addTo(RoutesConfig routes) {
    routes.before(authentication::checkHostAndSetHeaders);
    routes.get("/", this::page);
    routes.post("/", context -> signIn(context, context.formParam("token")));
    routes.post("/sign-in", context -> signIn(context, context.formParam("token")));
    routes.get("/healthz", this::healthz);

    routes.before("/api/*", this::requireToken);
    routes.get("/api/scene", context -> json(context, view.get().scene()));
    routes.get("/api/health", context -> json(context, view.get().health()));
    routes.get("/api/frame", this::frame);
    routes.get("/api/bodies", this::bodies);
    routes.get("/api/encounters", this::encounters);
    routes.get("/api/encounter", context -> json(context, EncounterView.whole(encounter(context))));
    routes.get("/api/playback", this::playback);
    routes.get("/api/excerpt", this::excerpt);

    routes.exception(
        HttpResponseException.class,
        (refusal, context) ->
            context
                .status(refusal.getStatus())
                .contentType("text/plain; charset=utf-8")
                .result(String.valueOf(refusal.getMessage())));
  }

  private void page(Context context) throws IOException {
    String offered = context.queryParam("token");
    if (offered != null) {
      // A token has no spaces, so one in an address was typed as a plus.
      signIn(context, offered.replace(' ', '+'));
    } else if (authentication.admits(context)) {
      html(context, resource("index.html"));
    } else {
      html(challenge(context).status(HttpStatus.UNAUTHORIZED), resource("sign-in.html"));
    }
  }

  /**
   * The redirect is relative, which suits a proxy's path and clears the token from the address. A
   * browser carries the address's fragment over it, so a link to an encounter survives signing in.
   */
  private void signIn(Context context, @Nullable String token) throws IOException {
    if (authentication.signIn(context, token)) {
      context.status(HttpStatus.SEE_OTHER).header(Header.LOCATION, "./");
    } else {
      html(
          challenge(context).status(HttpStatus.UNAUTHORIZED),
          resource("sign-in.html").replace(" hidden>", ">"));
    }
  }

  private void requireToken(Context context) {
    if (!authentication.admits(context)) {
      challenge(context);
      throw new UnauthorizedResponse("Send the token as 'Authorization: Bearer TOKEN'.");
    }
  }

  private void healthz(Context context) {
    boolean cutOff = view.get().intake().state(Arrival.now()) == State.NO_BROKER;
    context
        .status(cutOff ? HttpStatus.SERVICE_UNAVAILABLE : HttpStatus.OK)
        .result(cutOff ? "cannot read Kafka\n" : "ok\n");
  }

  private void frame(Context context) {
    int known;
    try {
      known = Integer.parseInt(requireNonNullElse(context.queryParam("known"), "0"));
    } catch (NumberFormatException e) {
      throw new BadRequestResponse("'known' must be a whole number.");
    }
    byte[] frame = view.get().frames().of(text(context, "site"), known, Arrival.now());
    context.disableCompression().contentType(ContentType.OCTET_STREAM).result(frame);
  }

  private void bodies(Context context) {
    List<Fleet.Body> found =
        view.get().state().fleet.search(text(context, "id").strip(), MOST_MATCHES);
    json(context, found.stream().map(body -> new Whereabouts(body.id(), body.site())).toList());
  }

  private void encounters(Context context) {
    EncounterLog log = view.get().state().encounters;
    List<KnownEncounter> matching =
        log.matching(
            new EncounterFilter(
                text(context, "type"),
                text(context, "class"),
                context.queryParam("site"),
                text(context, "body")));
    json(
        context,
        new Alerts(
            log.open().size(),
            matching.size(),
            view.get().intake().hasSkippedEvents() || log.hasOverflowed(),
            matching.stream().limit(MOST_ALERTS).map(EncounterView::brief).toList()));
  }

  private KnownEncounter encounter(Context context) throws InterruptedException {
    return view.get().archive().encounter(text(context, "id"));
  }

  private void playback(Context context) throws InterruptedException {
    KnownEncounter encounter = encounter(context);
    json(context, view.get().archive().playback(encounter, moment(context, encounter.incident())));
  }

  private void excerpt(Context context) throws InterruptedException, IOException {
    ZoneId zone;
    try {
      zone = ZoneId.of(requireNonNullElse(context.queryParam("zone"), "UTC"));
    } catch (DateTimeException e) {
      throw new BadRequestResponse("'zone' must name a time zone.");
    }
    KnownEncounter encounter = encounter(context);
    Excerpt excerpt =
        view.get().archive().excerpt(encounter, moment(context, encounter.incident()));
    excerpt.write(context.disableCompression().contentType("application/zip").outputStream(), zone);
  }

  /** The time of the event that {@code seq} chooses, or else the encounter's key moment. */
  private static long moment(Context context, Incident incident) {
    return incident.steps().stream()
        .filter(step -> text(context, "seq").equals(Integer.toString(step.seq())))
        .mapToLong(Step::time)
        .findFirst()
        .orElse(incident.keyMoment());
  }

  private static Context challenge(Context context) {
    return context.header(Header.WWW_AUTHENTICATE, "Bearer");
  }

  private static String text(Context context, String parameter) {
    return requireNonNullElse(context.queryParam(parameter), "");
  }

  private static void json(Context context, Object value) {
    context.contentType(ContentType.JSON).result(Json.of(value));
  }

  private static void html(Context context, String page) {
    context.contentType("text/html; charset=utf-8").result(page.getBytes(UTF_8));
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(Routes.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
