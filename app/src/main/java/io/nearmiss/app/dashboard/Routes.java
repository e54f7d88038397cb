package io.nearmiss.app.dashboard;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.javalin.config.RoutesConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import io.javalin.http.UnauthorizedResponse;
import io.nearmiss.app.dashboard.Liveness.State;
import io.nearmiss.core.scene.Scene;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the server answers. Nothing here changes anything. */
final class Routes {
  private static final int MOST_ALERTS = 100;
  private static final int MOST_MATCHES = 12;

  private record Alerts(int open, int matching, boolean partial, List<EncounterView> encounters) {}

  private record Whereabouts(String id, String site) {}

  private final TokenAuthentication authentication;
  private final DashboardState state;
  private final Intake intake;
  private final Playback playback;
  private final MapFrames frames;
  private final byte[] sceneJson;

  Routes(
      TokenAuthentication authentication,
      Scene scene,
      DashboardState state,
      Intake intake,
      Playback playback) {
    this.authentication = authentication;
    this.state = state;
    this.intake = intake;
    this.playback = playback;
    this.frames = new MapFrames(state.instance, scene, state.fleet, state.encounters);
    this.sceneJson = Json.of(SceneView.of(scene, state.instance));
  }

  void addTo(RoutesConfig routes) {
    routes.before(authentication::checkHostAndSetHeaders);
    routes.get("/", this::page);
    routes.post("/sign-in", context -> signIn(context, context.formParam("token")));
    routes.get("/healthz", this::healthz);

    routes.before("/api/*", this::requireToken);
    routes.get("/api/scene", context -> context.contentType(ContentType.JSON).result(sceneJson));
    routes.get("/api/health", context -> json(context, health()));
    routes.get("/api/frame", this::frame);
    routes.get("/api/bodies", this::bodies);
    routes.get("/api/encounters", this::encounters);
    routes.get("/api/encounter", context -> json(context, EncounterView.whole(encounter(context))));
    routes.get("/api/playback", context -> json(context, playback.of(encounter(context))));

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
      signIn(context, offered);
    } else if (authentication.admits(context)) {
      html(context, "index.html");
    } else {
      html(challenge(context).status(HttpStatus.UNAUTHORIZED), "sign-in.html");
    }
  }

  /** The redirect is relative, which suits a proxy's path and clears the token from the address. */
  private void signIn(Context context, @Nullable String token) {
    String target = authentication.signIn(context, token) ? "./" : "./#refused";
    context.status(HttpStatus.SEE_OTHER).header(Header.LOCATION, target);
  }

  private void requireToken(Context context) {
    if (!authentication.admits(context)) {
      challenge(context);
      throw new UnauthorizedResponse("Send the token as 'Authorization: Bearer TOKEN'.");
    }
  }

  private void healthz(Context context) {
    boolean cutOff = intake.state(Arrival.now()) == State.NO_BROKER;
    context
        .status(cutOff ? HttpStatus.SERVICE_UNAVAILABLE : HttpStatus.OK)
        .result(cutOff ? "cannot read Kafka\n" : "ok\n");
  }

  private DashboardState.Health health() {
    long now = Arrival.now();
    return state.health(intake.state(now), intake.failure(), now);
  }

  private void frame(Context context) {
    int known;
    try {
      known = Integer.parseInt(requireNonNullElse(context.queryParam("known"), "0"));
    } catch (NumberFormatException e) {
      throw new BadRequestResponse("'known' must be a whole number.");
    }
    byte[] frame = frames.of(text(context, "site"), known, Arrival.now());
    context.disableCompression().contentType(ContentType.OCTET_STREAM).result(frame);
  }

  private void bodies(Context context) {
    List<Fleet.Body> found = state.fleet.search(text(context, "id"), MOST_MATCHES);
    json(context, found.stream().map(body -> new Whereabouts(body.id(), body.site())).toList());
  }

  private void encounters(Context context) {
    EncounterLog log = state.encounters;
    List<KnownEncounter> matching =
        log.matching(
            new EncounterFilter(
                text(context, "type"), text(context, "class"), text(context, "body").strip()));
    json(
        context,
        new Alerts(
            log.open().size(),
            matching.size(),
            intake.hasSkippedEvents() || log.hasOverflowed(),
            matching.stream().limit(MOST_ALERTS).map(EncounterView::brief).toList()));
  }

  private KnownEncounter encounter(Context context) {
    KnownEncounter found = state.encounters.find(text(context, "id"));
    if (found == null) {
      throw new NotFoundResponse("The dashboard no longer holds this encounter.");
    }
    return found;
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

  private static void html(Context context, String resource) throws IOException {
    try (InputStream in = requireNonNull(Routes.class.getResourceAsStream(resource))) {
      context.contentType("text/html; charset=utf-8").result(in.readAllBytes());
    }
  }
}
