<?xml version="1.0" encoding="UTF-8"?>
<!-- Only one module names the plugin, to skip it. This cannot be built: a dependency does not exist. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example.legacy</groupId>
  <artifactId>legacy</artifactId>
  <version>1.0</version>
  <packaging>pom</packaging>

  <modules>
    <module>chinese</module>
    <module>lenient</module>
    <module>skipped</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>example.legacy</groupId>
      <artifactId>lost</artifactId>
      <version>1.0</version>
    </dependency>
  </dependencies>
</project>
