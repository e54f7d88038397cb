package io.nearmiss.app.cli;

import io.nearmiss.app.command.ExitStatus;
import io.nearmiss.core.text.Printable;
import io.nearmiss.core.text.UnusableInputException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns what went wrong into a few lines and an exit status. Stack traces go to the log alone. */
final class Failures {
  /** Engines wrap deeply, but a chain of causes may also loop. */
  private static final int DEEPEST_CAUSE = 32;

  private Failures() {}

  static int badCall(ParameterException failure, String[] arguments) {
    CommandLine command = failure.getCommandLine();
    say(command.getErr(), String.valueOf(failure.getMessage()));
    UnmatchedArgumentException.printSuggestions(failure, command.getErr());
    command.getErr().println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return ExitStatus.UNUSABLE;
  }

  static int failed(Throwable failure, PrintWriter err) {
    LoggerFactory.getLogger(Failures.class).error("the command failed", failure);
    Throwable cause = failure;
    for (int depth = 0; depth < DEEPEST_CAUSE; depth++) {
      if (cause instanceof UnusableInputException) {
        say(err, String.valueOf(cause.getMessage()));
        return ExitStatus.UNUSABLE;
      }
      if (cause instanceof UncheckedIOException) {
        say(err, String.valueOf(cause.getMessage()));
        return ExitStatus.FAILED;
      }
      if (cause instanceof OutOfMemoryError) {
        say(err, "out of memory; give it more, as in NEARMISS_JAVA_OPTS=-Xmx8g");
        return ExitStatus.FAILED;
      }
      if (cause.getCause() == null) {
        break;
      }
      cause = cause.getCause();
    }
    say(err, cause + "\nFor the details, run it again with NEARMISS_LOG=nearmiss.log.");
    return ExitStatus.FAILED;
  }

  private static void say(PrintWriter err, String message) {
    ("nearmiss: " + message).lines().map(Printable::of).forEach(err::println);
  }
}
