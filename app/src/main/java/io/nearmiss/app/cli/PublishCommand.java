package io.nearmiss.app.cli;

import picocli.CommandLine.Command;

@Command(name = "publish")
final class PublishCommand {}
