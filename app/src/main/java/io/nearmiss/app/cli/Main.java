package io.nearmiss.app.cli;

import io.nearmiss.job.text.Durations;
import io.nearmiss.job.text.UnusableInputException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/** The {@code nearmiss} command. */
@Command(
    name = "nearmiss",
    description = "Watches robots, people and drones for near misses and collisions.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    subcommands = {
      DemoCommand.class,
      ReplayCommand.class,
      RunCommand.class,
      BrokerCommand.class,
      PublishCommand.class,
      EventsCommand.class,
      RecordCommand.class,
      DashboardCommand.class,
      ReportCommand.class,
      SimulateCommand.class,
      DistanceCommand.class
    })
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    PrintWriter out = new PrintWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8));
    PrintWriter err =
        new PrintWriter(new OutputStreamWriter(System.err, StandardCharsets.UTF_8), true);
    System.exit(run(out, err, arguments));
  }

  /** Runs one command and returns its exit status. */
  public static int run(PrintWriter out, PrintWriter err, String... arguments) {
    int status =
        new CommandLine(new Main())
            .registerConverter(Duration.class, Main::duration)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setOut(out)
            .setErr(err)
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> {
                  err.println("nearmiss: " + failure.getMessage());
                  if (failure instanceof UnusableInputException) {
                    return 2;
                  }
                  failure.printStackTrace(err);
                  return 3;
                })
            .execute(arguments);
    out.flush();
    err.flush();
    return status;
  }

  private static Duration duration(String text) {
    try {
      return Durations.parse(text);
    } catch (UnusableInputException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }
}
