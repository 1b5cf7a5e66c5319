<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>example.shop</groupId>
    <artifactId>shop</artifactId>
    <version>1.0</version>
  </parent>

  <artifactId>catalog</artifactId>

  <dependencies>
    <dependency>
      <groupId>example.shop</groupId>
      <artifactId>common</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
