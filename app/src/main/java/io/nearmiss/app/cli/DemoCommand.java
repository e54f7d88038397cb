package io.nearmiss.app.cli;

import picocli.CommandLine.Command;

@Command(name = "demo")
final class DemoCommand {}
