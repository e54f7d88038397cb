package io.nearmiss.app.cli;

import picocli.CommandLine.Command;

@Command(name = "replay")
final class ReplayCommand {}
