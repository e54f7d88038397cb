package io.nearmiss.app.cli;

import picocli.CommandLine.Command;

@Command(name = "report")
final class ReportCommand {}
