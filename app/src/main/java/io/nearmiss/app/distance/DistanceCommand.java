package io.nearmiss.app.distance;

import io.nearmiss.core.text.Printable;
import io.nearmiss.core.text.UnusableInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "distance",
    description = {
      "Measures the signed distance between pairs of shapes.",
      "Reads JSON Lines of {\"id\", \"a\", \"b\"}, with shapes written as in a scene. Writes a line"
          + " each of {\"id\", \"distance\", \"point_a\", \"point_b\", \"normal\"}. A negative"
          + " distance is the depth of penetration, and the normal points from a to b."
    },
    footer = {
      "",
      "Example:",
      "  echo '{\"id\": 1, \"a\": {\"type\": \"box\", \"size\": [2, 2, 2]},",
      "    \"b\": {\"type\": \"sphere\", \"radius\": 1, \"position\": [3, 0, 0]}}' |",
      "    nearmiss distance"
    })
public final class DistanceCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      defaultValue = "-",
      description = "The pairs. Standard input if left out or '-'.")
  private Path file;

  @Override
  public Integer call() {
    boolean piped = file.toString().equals("-");
    String name = piped ? "standard input" : Printable.of(file.toString());
    try (InputStream in = piped ? System.in : Files.newInputStream(file)) {
      new PairDistances(name, spec.commandLine().getOut(), spec.commandLine().getErr())
          .answerAll(in);
      return 0;
    } catch (NoSuchFileException e) {
      throw new UnusableInputException(name + ": no such file", e);
    } catch (AccessDeniedException e) {
      throw new UnusableInputException(name + ": permission denied", e);
    } catch (IOException e) {
      throw new UnusableInputException(
          name + ": " + Printable.of(String.valueOf(e.getMessage())), e);
    }
  }
}
