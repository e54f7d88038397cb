package io.nearmiss.app.dashboard;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.http.Header;
import io.javalin.http.staticfiles.Location;
import io.nearmiss.core.scene.Scene;
import java.util.Map;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The running dashboard. */
public final class Dashboard implements AutoCloseable {
  private static final String ASSETS = "/io/nearmiss/app/dashboard/assets";

  /** A browser that stops reading ties up one thread and one answer, until Jetty times it out. */
  private static final int MOST_THREADS = 100;

  private static final int LEAST_THREADS = 4;
  private static final int MOST_REQUEST_BYTES = 16 << 10;

  private final Endpoint endpoint;
  private final Intake intake;
  private final Javalin server;

  private Dashboard(Endpoint endpoint, Intake intake, Javalin server) {
    this.endpoint = endpoint;
    this.intake = intake;
    this.server = server;
  }

  /** Returns once the page is being served. The topics need not exist yet. */
  public static Dashboard start(PoseTopics poses, Endpoint endpoint) {
    Scene scene = poses.scene();
    endpoint.requireFree();
    DashboardState state = new DashboardState(scene, Arrival.now());
    Intake intake = Intake.start(poses, state);
    try {
      Playback playback = new Playback(scene, poses, state.fleet);
      Routes routes =
          new Routes(new TokenAuthentication(endpoint.token()), scene, state, intake, playback);
      return new Dashboard(endpoint, intake, serve(routes, endpoint));
    } catch (RuntimeException e) {
      intake.close();
      throw e;
    }
  }

  /** The address to open in a browser. */
  public String url() {
    return endpoint.url(server.port());
  }

  @Override
  public void close() {
    boolean interrupted = Thread.interrupted();
    try (intake) {
      server.stop();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static Javalin serve(Routes routes, Endpoint endpoint) {
    Javalin server =
        Javalin.create(
            config -> {
              config.startup.showJavalinBanner = false;
              config.startup.showOldJavalinVersionWarning = false;
              config.startup.startupWatcherEnabled = false;
              config.jetty.threadPool = new QueuedThreadPool(MOST_THREADS, LEAST_THREADS);
              config.http.maxRequestSize = MOST_REQUEST_BYTES;
              config.http.compressionStrategy = CompressionStrategy.GZIP;
              config.staticFiles.add(
                  files -> {
                    files.hostedPath = "/assets";
                    files.directory = ASSETS;
                    files.location = Location.CLASSPATH;
                    files.headers = Map.of(Header.CACHE_CONTROL, "no-store");
                  });
              routes.addTo(config.routes);
            });
    return server.start(endpoint.host(), endpoint.port());
  }
}
