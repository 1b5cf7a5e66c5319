<?xml version="1.0" encoding="UTF-8"?>
<!-- Builds the sample against this checkout's libraries, without installing anything. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.cachelint.samples</groupId>
  <artifactId>boot-sample-reactor</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <modules>
    <module>../../runtime/core</module>
    <module>../../runtime/guard</module>
    <module>../../runtime/spring-boot</module>
    <module>pom.xml</module>
  </modules>
</project>
