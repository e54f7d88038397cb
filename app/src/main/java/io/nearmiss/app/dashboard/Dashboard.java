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
  private final Javalin server;
  private volatile LiveView view;

  private Dashboard(PoseTopics poses, Endpoint endpoint) {
    this.endpoint = endpoint;
    this.view = LiveView.start(poses);
    try {
      this.server =
          serve(new Routes(new TokenAuthentication(endpoint.token()), () -> view), endpoint);
    } catch (RuntimeException e) {
      view.close();
      throw e;
    }
  }

  /** Returns once the page is being served. Neither the topics nor the broker need be there yet. */
  public static Dashboard start(PoseTopics poses, Endpoint endpoint) {
    endpoint.requireFree();
    return new Dashboard(poses, endpoint);
  }

  /** Takes up a changed scene. Open pages reload by themselves. */
  public synchronized void show(Scene scene) {
    try (LiveView old = view) {
      view = LiveView.start(old.poses().with(scene));
    }
  }

  /** The address to open in a browser. */
  public String url() {
    return endpoint.url(server.port());
  }

  @Override
  public synchronized void close() {
    boolean interrupted = Thread.interrupted();
    try (LiveView unused = view) {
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
