<?xml version="1.0" encoding="UTF-8"?>
<!-- Only one module names the plugin, to skip it. This cannot be built: its dependency has no jar. -->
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

  <properties>
    <platform.version>1.0</platform.version>
  </properties>

  <repositories>
    <repository>
      <id>company</id>
      <url>${project.baseUri}../repository</url>
      <releases>
        <checksumPolicy>ignore</checksumPolicy>
      </releases>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>example.legacy</groupId>
      <artifactId>platform</artifactId>
      <version>${platform.version}</version>
    </dependency>
  </dependencies>
</project>
