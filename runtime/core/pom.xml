<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cachelint</groupId>
    <artifactId>cache-lint-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>cache-lint-runtime</artifactId>
  <name>cache-lint runtime</name>
  <description>Jittered TTLs, atomic expiring writes, Redis locks and backoff.</description>

  <properties>
    <maven.compiler.release>8</maven.compiler.release>
    <maven.compiler.testRelease>17</maven.compiler.testRelease>
    <lint.phase>none</lint.phase>
    <!-- The newest supported version of each library. -->
    <jedis.version>8.0.2</jedis.version>
    <lettuce.version>7.9.0.RELEASE</lettuce.version>
    <spring-data-redis.version>4.2.0</spring-data-redis.version>
    <caffeine.version>3.3.1</caffeine.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>redis.clients</groupId>
      <artifactId>jedis</artifactId>
      <version>${jedis.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.lettuce</groupId>
      <artifactId>lettuce-core</artifactId>
      <version>${lettuce.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.springframework.data</groupId>
      <artifactId>spring-data-redis</artifactId>
      <version>${spring-data-redis.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
      <version>${caffeine.version}</version>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- For Java 8, javac warns that @NullMarked names ElementType.MODULE, and no option silences that alone. So
           the classes are built with warnings off, and the lint profile checks the sources in a pass of its own,
           which writes no class. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <phase>${lint.phase}</phase>
            <configuration>
              <release>9</release>
              <createMissingPackageInfoClass>false</createMissingPackageInfoClass>
              <compilerArgs combine.children="append">
                <arg>--should-stop=ifNoError=FLOW</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>java-8</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <showWarnings>false</showWarnings>
              <failOnWarning>false</failOnWarning>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>default-jar</id>
            <configuration>
              <archive>
                <addMavenDescriptor>false</addMavenDescriptor>
                <manifestEntries>
                  <Automatic-Module-Name>dev.cachelint.runtime</Automatic-Module-Name>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
          <!-- Made before the test phase, so that other modules get the same jar from "mvn test". -->
          <execution>
            <id>redis-test-support</id>
            <phase>process-test-classes</phase>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <skip>false</skip>
              <includes>
                <include>dev/cachelint/runtime/testing/**</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>lint</id>
      <properties>
        <lint.phase>compile</lint.phase>
      </properties>
    </profile>
  </profiles>
</project>
