package io.nearmiss.app.cli;

import picocli.CommandLine.Command;

@Command(name = "broker")
final class BrokerCommand {}
