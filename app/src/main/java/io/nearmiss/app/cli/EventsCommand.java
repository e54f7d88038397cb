package io.nearmiss.app.cli;

import picocli.CommandLine.Command;

@Command(name = "events")
final class EventsCommand {}
