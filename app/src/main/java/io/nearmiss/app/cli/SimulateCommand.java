package io.nearmiss.app.cli;

import picocli.CommandLine.Command;

@Command(name = "simulate")
final class SimulateCommand {}
