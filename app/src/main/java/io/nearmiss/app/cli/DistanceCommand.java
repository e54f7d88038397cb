package io.nearmiss.app.cli;

import picocli.CommandLine.Command;

@Command(name = "distance")
final class DistanceCommand {}
