package dev.cachelint.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.List;
import org.apache.maven.model.io.xpp3.MavenXpp3Reader;
import org.apache.maven.project.MavenProject;
import org.junit.jupiter.api.Test;

class LibrariesTest {
    private static final String OURS = "dev.cachelint:cache-lint-runtime:1";
    private static final String COMMON = "shop:common:1";

    @Test
    void aSiblingPassesOnOnlyWhatMainCodeCanCall() throws Exception {
        assertThat(libraries(uses(COMMON, ""), uses(OURS, ""))).containsExactly(OURS);
        assertThat(libraries(uses(COMMON, "<scope>test</scope>"), uses(OURS, "")))
                .isEmpty();
        assertThat(libraries(uses(COMMON, ""), uses(OURS, "<scope>provided</scope>")))
                .isEmpty();
        assertThat(libraries(uses(COMMON, ""), uses(OURS, "<optional>true</optional>")))
                .isEmpty();
        assertThat(libraries(uses("shop:common:0.9", ""), uses(OURS, ""))).isEmpty();
        String exclusion =
                "<exclusions><exclusion><groupId>dev.cachelint</groupId><artifactId>*</artifactId></exclusion></exclusions>";
        assertThat(libraries(uses(COMMON, exclusion), uses(OURS, ""))).isEmpty();
    }

    @Test
    void managementSetsAClientsVersionButAddsNoRuntime() throws Exception {
        String oldJedis = managed(uses("redis.clients:jedis:2.9.0", ""));
        String newJedis = uses("redis.clients:jedis:6.2.0", "");
        assertThat(libraries(oldJedis + uses(COMMON, ""), newJedis)).containsExactly("redis.clients:jedis:2.9.0");
        assertThat(libraries(oldJedis + newJedis, "")).containsExactly("redis.clients:jedis:6.2.0");
        assertThat(libraries(managed(newJedis), "")).containsExactly("redis.clients:jedis:6.2.0");
        assertThat(libraries(managed(uses(OURS, "")), "")).isEmpty();
    }

    private static List<String> libraries(String app, String common) throws Exception {
        MavenProject module = module("app", app);
        return Libraries.declaredBy(module, List.of(module, module("common", common))).entrySet().stream()
                .map(library -> library.getKey() + ":" + library.getValue())
                .filter(library -> !library.startsWith("shop:"))
                .toList();
    }

    private static MavenProject module(String name, String rest) throws Exception {
        String pom = "<project>" + coordinates("shop:" + name + ":1") + rest + "</project>";
        return new MavenProject(new MavenXpp3Reader().read(new StringReader(pom)));
    }

    private static String managed(String dependencies) {
        return "<dependencyManagement>" + dependencies + "</dependencyManagement>";
    }

    private static String uses(String library, String rest) {
        return "<dependencies><dependency>" + coordinates(library) + rest + "</dependency></dependencies>";
    }

    private static String coordinates(String library) {
        return library.replaceFirst(
                "(.*):(.*):(.*)", "<groupId>$1</groupId><artifactId>$2</artifactId><version>$3</version>");
    }
}
