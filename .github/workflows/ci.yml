name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  build:
    name: Every check, on the embedded broker
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        # The upgrade tests build an earlier release from the history.
        with: {fetch-depth: 0}
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: 17, cache: maven}
      - uses: mamba-org/setup-micromamba@v2
        with: {init-shell: none}
      - run: .ci/run
        env:
          MAVEN_ARGS: -Dnearmiss.kafka=embedded
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-reports
          path: "*/target/*-reports/"

  kafka:
    name: The Kafka tests, on Testcontainers
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: 17, cache: maven}
      - run: >
          mvn -B -ntp verify -pl app -am -Dnearmiss.kafka=docker
          -Dtest=none -Dtest.excluded=browser

  compose:
    name: The compose smoke test
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: 17, cache: maven}
      - run: mvn -B -ntp -DskipTests package -pl app -am
      - run: .github/compose-smoke-test
