<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>example.legacy</groupId>
    <artifactId>legacy</artifactId>
    <version>1.0</version>
  </parent>

  <artifactId>skipped</artifactId>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>dev.cachelint</groupId>
          <artifactId>cache-lint-maven-plugin</artifactId>
          <configuration>
            <skip>true</skip>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
