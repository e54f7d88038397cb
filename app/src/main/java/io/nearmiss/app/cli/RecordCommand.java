package io.nearmiss.app.cli;

import picocli.CommandLine.Command;

@Command(name = "record")
final class RecordCommand {}
