<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.nearmiss</groupId>
    <artifactId>nearmiss-parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>nearmiss-benchmarks</artifactId>
  <description>Geometry and whole-pipeline benchmarks. Nothing depends on this module.</description>

  <dependencies>
    <dependency>
      <groupId>io.nearmiss</groupId>
      <artifactId>nearmiss-app</artifactId>
    </dependency>
  </dependencies>
</project>
