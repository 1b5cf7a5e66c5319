<?xml version="1.0" encoding="UTF-8"?>
<!-- Only names the processor path of the compile that the benchmark times. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.cachelint.samples</groupId>
  <artifactId>errorprone-benchmark</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>com.google.errorprone</groupId>
      <artifactId>error_prone_core</artifactId>
      <version>2.42.0</version>
    </dependency>
    <dependency>
      <groupId>org.projectlombok</groupId>
      <artifactId>lombok</artifactId>
      <version>1.18.48</version>
    </dependency>
    <dependency>
      <groupId>dev.cachelint</groupId>
      <artifactId>cache-lint-errorprone</artifactId>
      <version>${cache-lint.version}</version>
    </dependency>
  </dependencies>
</project>
