<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>example.legacy</groupId>
    <artifactId>legacy</artifactId>
    <version>1.0</version>
  </parent>

  <artifactId>lenient</artifactId>

  <properties>
    <cachelint.failOn>never</cachelint.failOn>
  </properties>
</project>
