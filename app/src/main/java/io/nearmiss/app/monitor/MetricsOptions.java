package io.nearmiss.app.monitor;

import io.nearmiss.app.host.Ports;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say where Prometheus can scrape. */
public final class MetricsOptions {
  @Option(
      names = "--metrics-port",
      paramLabel = "PORT",
      description = "Serve Prometheus metrics on this port; 0 takes any free one.")
  private @Nullable Integer port;

  @Option(
      names = "--metrics-host",
      paramLabel = "ADDRESS",
      description = "The address for --metrics-port. Default: ${DEFAULT-VALUE}.")
  private String host = Ports.LOOPBACK;

  /** An address that is free now, or null if no metrics were asked for. */
  public @Nullable InetSocketAddress address() throws IOException {
    if (port == null) {
      return null;
    }
    try (ServerSocket free = Ports.reserve(host, port, "--metrics-port")) {
      return new InetSocketAddress(host, free.getLocalPort());
    }
  }
}
