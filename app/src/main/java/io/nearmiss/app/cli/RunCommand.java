package io.nearmiss.app.cli;

import picocli.CommandLine.Command;

@Command(name = "run")
final class RunCommand {}
