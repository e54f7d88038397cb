package io.nearmiss.app.dashboard;

import io.nearmiss.app.command.SmallFile;
import io.nearmiss.app.host.Ports;
import io.nearmiss.core.text.UnusableInputException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say where the dashboard listens, and who may see it. */
public final class EndpointOptions {
  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description =
          "Where the dashboard listens. Any but loopback needs a token. Default: ${DEFAULT-VALUE}.")
  private String host = Ports.LOOPBACK;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The page's port; 0 takes any free one. Default: ${DEFAULT-VALUE}.")
  private int port = Endpoint.DEFAULT_PORT;

  @Option(
      names = "--token",
      paramLabel = "TEXT",
      description =
          "The token that viewers must give. Other users of this machine can read it here; prefer"
              + " --token-file or the variable "
              + Endpoint.TOKEN_VARIABLE
              + ".")
  private @Nullable String token;

  @Option(names = "--token-file", paramLabel = "FILE", description = "A file that holds the token.")
  private @Nullable Path tokenFile;

  public Endpoint endpoint() {
    return new Endpoint(host, port, token());
  }

  private @Nullable String token() {
    if (token != null && tokenFile != null) {
      throw new UnusableInputException("give --token or --token-file, not both");
    }
    if (tokenFile != null) {
      return SmallFile.read(tokenFile, "--token-file");
    }
    String variable = System.getenv().getOrDefault(Endpoint.TOKEN_VARIABLE, "");
    return token != null || variable.isBlank() ? token : variable.strip();
  }
}
