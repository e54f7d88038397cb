package io.nearmiss.app.up;

import io.nearmiss.app.bridge.Bridge;
import io.nearmiss.app.bridge.BridgeOptions;
import io.nearmiss.app.command.SceneWatch;
import io.nearmiss.app.dashboard.Dashboard;
import io.nearmiss.app.dashboard.Endpoint;
import io.nearmiss.app.dashboard.PoseTopics;
import io.nearmiss.app.monitor.EmbeddedMonitor;
import io.nearmiss.app.monitor.Supervisor;
import io.nearmiss.app.notify.Notifier;
import io.nearmiss.app.notify.NotifyOptions;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.live.LiveSettings;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The monitor and the dashboard, with the bridge and the webhook if they are asked for. */
public final class Site implements AutoCloseable {
  /**
   * What a site is made of. The options have been checked.
   *
   * @param savepoint what the monitor starts from, whatever {@code state} holds
   */
  public record Plan(
      LiveSettings settings,
      Path state,
      @Nullable Path savepoint,
      @Nullable InetSocketAddress metrics,
      Endpoint endpoint,
      BridgeOptions feeds,
      NotifyOptions alerts) {}

  private final Dashboard dashboard;
  private final @Nullable Alerting alerting;
  private final @Nullable Bridge bridge;
  private final EmbeddedMonitor monitor;
  private final Supervisor supervisor;

  /** How to stop each part, the last to start first. */
  private final Deque<Runnable> stops = new ArrayDeque<>();

  /**
   * Returns once the monitor runs. The notifier takes its place in the topics before the monitor
   * writes to them, and the bridge fills the pose topic while the monitor starts.
   */
  public Site(Plan plan, PrintWriter err) {
    LiveSettings settings = plan.settings;
    KafkaConnection kafka = settings.kafka();
    Scene scene = settings.flow().scene();
    try {
      kafka.createTopics();
      dashboard =
          Dashboard.start(
              new PoseTopics(kafka, scene, settings.json(), settings.maxAhead()), plan.endpoint);
      stops.push(dashboard::close);
      alerting =
          plan.alerts.isGiven()
              ? new Alerting(
                  Notifier.open(
                      plan.alerts, kafka, plan.state.resolve("notify"), dashboard.url(), err))
              : null;
      if (alerting != null) {
        stops.push(alerting::close);
      }
      bridge =
          plan.feeds.isGiven()
              ? Bridge.start(plan.feeds, kafka, settings.json(), scene.origin(), err)
              : null;
      if (bridge != null) {
        stops.push(bridge::close);
      }
      monitor = EmbeddedMonitor.start(settings, plan.state, plan.savepoint, plan.metrics);
      stops.push(monitor::close);
      monitor.resumedFrom().ifPresent(saved -> err.printf("Resumed from %s.%n", saved));
      supervisor = new Supervisor(monitor, err);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
    if (alerting != null) {
      alerting.start();
    }
    err.printf("%n  Dashboard  %s%n  Kafka      %s%n", dashboard.url(), kafka.bootstrap());
    if (plan.metrics != null) {
      err.printf(
          "  Metrics    http://%s:%d/metrics%n",
          plan.metrics.getHostString(), plan.metrics.getPort());
    }
    err.println();
  }

  /** Gives every part each changed scene. */
  void follow(SceneWatch scenes) {
    supervisor.reloading(
        scenes,
        scene -> {
          dashboard.show(scene);
          if (bridge != null) {
            bridge.useOrigin(scene.origin());
          }
        });
  }

  /**
   * Tells of each part's troubles. Call it about once a second. It returns false once the monitor
   * has ended, and throws if another part has.
   */
  public boolean check() {
    if (bridge != null) {
      bridge.check();
    }
    if (alerting != null) {
      alerting.requireSound();
    }
    return supervisor.check();
  }

  /** Stops the monitor with a savepoint, as the user asked. */
  void stop() {
    expectStop();
    supervisor.stop();
  }

  /** Says that the coming {@link #close} is no failure. */
  public void expectStop() {
    if (alerting != null) {
      alerting.expectStop();
    }
  }

  /** Whether the monitor has stopped for good. */
  public boolean hasEnded() {
    return monitor.hasEnded();
  }

  @Override
  public void close() {
    Runnable stop = stops.poll();
    if (stop != null) {
      try {
        stop.run();
      } finally {
        close();
      }
    }
  }
}
