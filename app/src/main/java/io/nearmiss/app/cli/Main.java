package io.nearmiss.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.app.bridge.BridgeCommand;
import io.nearmiss.app.broker.BrokerCommand;
import io.nearmiss.app.check.CheckCommand;
import io.nearmiss.app.command.ExitStatus;
import io.nearmiss.app.convert.ConvertCommand;
import io.nearmiss.app.dashboard.DashboardCommand;
import io.nearmiss.app.demo.DemoCommand;
import io.nearmiss.app.distance.DistanceCommand;
import io.nearmiss.app.events.EventsCommand;
import io.nearmiss.app.excerpt.ExcerptCommand;
import io.nearmiss.app.notify.NotifyCommand;
import io.nearmiss.app.publish.PublishCommand;
import io.nearmiss.app.record.RecordCommand;
import io.nearmiss.app.replay.ReplayCommand;
import io.nearmiss.app.report.ReportCommand;
import io.nearmiss.app.run.RunCommand;
import io.nearmiss.app.simulate.SimulateCommand;
import io.nearmiss.app.trace.TraceCommand;
import io.nearmiss.app.up.UpCommand;
import io.nearmiss.core.text.Durations;
import io.nearmiss.core.text.UnusableInputException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import org.slf4j.bridge.SLF4JBridgeHandler;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/** The {@code nearmiss} command. */
@Command(
    name = "nearmiss",
    description = "Watches robots, people and drones for near misses and collisions.",
    footer = {"", "Example:", "  nearmiss demo"},
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpAutoWidth = true)
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          DemoCommand.class,
          UpCommand.class,
          CheckCommand.class,
          ReplayCommand.class,
          ConvertCommand.class,
          TraceCommand.class,
          RunCommand.class,
          BrokerCommand.class,
          BridgeCommand.class,
          NotifyCommand.class,
          PublishCommand.class,
          EventsCommand.class,
          RecordCommand.class,
          DashboardCommand.class,
          ReportCommand.class,
          ExcerptCommand.class,
          SimulateCommand.class,
          DistanceCommand.class,
          CompletionCommand.class);

  private Main() {}

  public static void main(String[] arguments) {
    SLF4JBridgeHandler.removeHandlersForRootLogger();
    SLF4JBridgeHandler.install();
    PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true);
    System.exit(run(new StandardOutput(), err, arguments));
  }

  /** Runs one command and returns its exit status. */
  public static int run(PrintWriter out, PrintWriter err, String... arguments) {
    int status;
    try {
      status = commandLine(neededFor(arguments)).setOut(out).setErr(err).execute(arguments);
    } catch (VirtualMachineError | LinkageError e) {
      status = Failures.failed(e, err);
    }
    if (out.checkError() && status == ExitStatus.DONE) {
      if (!(out instanceof StandardOutput standard && standard.isPipe())) {
        err.println("nearmiss: standard output was closed or full before all was written");
      }
      status = ExitStatus.FAILED;
    }
    err.flush();
    return status;
  }

  static CommandLine commandLine() {
    return commandLine(COMMANDS);
  }

  /** picocli reads options by reflection, so it is given only the command that is called. */
  private static List<Class<?>> neededFor(String[] arguments) {
    for (Class<?> command : COMMANDS) {
      if (arguments.length > 0
          && command != CompletionCommand.class
          && command.getAnnotation(Command.class).name().equals(arguments[0])) {
        return List.of(command);
      }
    }
    return COMMANDS;
  }

  private static CommandLine commandLine(List<Class<?>> commands) {
    CommandLine root = new CommandLine(new Main());
    // Picocli applies a command's model transformer only in this constructor.
    commands.forEach(command -> root.addSubcommand(new CommandLine(command)));
    return root.registerConverter(Duration.class, Main::duration)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(Failures::badCall)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> Failures.failed(failure, command.getErr()))
        .setExecutionStrategy(Main::executeOrShowUsage);
  }

  private static int executeOrShowUsage(CommandLine.ParseResult parsed) {
    if (parsed.originalArgs().isEmpty()) {
      CommandSpec root = parsed.commandSpec();
      root.commandLine().usage(root.commandLine().getErr());
      return ExitStatus.UNUSABLE;
    }
    return new CommandLine.RunLast().execute(parsed);
  }

  private static Duration duration(String text) {
    try {
      return Durations.parse(text);
    } catch (UnusableInputException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }

  /** The version in the jar's manifest. */
  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"nearmiss " + (version == null ? "(unpackaged)" : version)};
    }
  }
}
