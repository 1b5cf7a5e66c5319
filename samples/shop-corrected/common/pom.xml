<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>example.shop</groupId>
    <artifactId>shop</artifactId>
    <version>1.0</version>
  </parent>

  <artifactId>common</artifactId>

  <dependencies>
    <dependency>
      <groupId>org.springframework.data</groupId>
      <artifactId>spring-data-redis</artifactId>
      <version>3.5.6</version>
    </dependency>
    <dependency>
      <groupId>dev.cachelint</groupId>
      <artifactId>cache-lint-runtime</artifactId>
      <version>${cache-lint.version}</version>
    </dependency>
  </dependencies>
</project>
