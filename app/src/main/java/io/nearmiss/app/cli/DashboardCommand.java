package io.nearmiss.app.cli;

import picocli.CommandLine.Command;

@Command(name = "dashboard")
final class DashboardCommand {}
