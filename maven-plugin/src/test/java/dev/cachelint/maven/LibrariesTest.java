package dev.cachelint.maven;

import static dev.cachelint.engine.source.Dependencies.Feature.JEDIS_SET_PARAMS;
import static dev.cachelint.engine.source.Dependencies.Feature.RUNTIME;
import static dev.cachelint.engine.source.Dependencies.Feature.SPRING_EXPIRE_DURATION;
import static dev.cachelint.engine.source.Dependencies.Feature.SPRING_SET_DURATION;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.source.Dependencies.Feature;
import java.io.StringReader;
import java.util.List;
import java.util.Set;
import org.apache.maven.model.io.xpp3.MavenXpp3Reader;
import org.apache.maven.project.MavenProject;
import org.junit.jupiter.api.Test;

class LibrariesTest {
    private static final String OURS = "dev.cachelint:cache-lint-runtime:0.1.0";
    private static final String COMMON = "shop:common:1";

    @Test
    void versionsDecideWhichOverloadsExist() throws Exception {
        assertThat(features(uses("org.springframework.data:spring-data-redis:2.3.0.RELEASE", ""), ""))
                .containsOnly(SPRING_SET_DURATION, SPRING_EXPIRE_DURATION);
        assertThat(features(uses("redis.clients:jedis:3.0.0", ""), "")).containsOnly(JEDIS_SET_PARAMS);
        assertThat(features(uses("redis.clients:jedis:2.10.2", ""), "")).isEmpty();
        assertThat(features(uses("redis.clients:jedis:[2.9,4)", ""), "")).isEmpty();
    }

    @Test
    void aSiblingPassesOnOnlyWhatMainCodeCanCall() throws Exception {
        assertThat(features(uses(COMMON, ""), uses(OURS, ""))).containsOnly(RUNTIME);
        assertThat(features(uses(COMMON, "<scope>test</scope>"), uses(OURS, "")))
                .isEmpty();
        assertThat(features(uses(COMMON, ""), uses(OURS, "<scope>provided</scope>")))
                .isEmpty();
        assertThat(features(uses(COMMON, ""), uses(OURS, "<optional>true</optional>")))
                .isEmpty();
        assertThat(features(uses("shop:common:0.9", ""), uses(OURS, ""))).isEmpty();
        String exclusion =
                "<exclusions><exclusion><groupId>dev.cachelint</groupId><artifactId>*</artifactId></exclusion></exclusions>";
        assertThat(features(uses(COMMON, exclusion), uses(OURS, ""))).isEmpty();
    }

    @Test
    void managementSetsAClientsVersionButAddsNoRuntime() throws Exception {
        String oldJedis = managed(uses("redis.clients:jedis:2.9.0", ""));
        String newJedis = uses("redis.clients:jedis:6.2.0", "");
        assertThat(features(oldJedis + uses(COMMON, ""), newJedis)).isEmpty();
        assertThat(features(oldJedis + newJedis, "")).containsOnly(JEDIS_SET_PARAMS);
        assertThat(features(managed(newJedis), "")).containsOnly(JEDIS_SET_PARAMS);
        assertThat(features(managed(uses(OURS, "")), "")).isEmpty();
    }

    private static Set<Feature> features(String app, String common) throws Exception {
        MavenProject module = module("app", app);
        return Libraries.declaredBy(module, List.of(module, module("common", common)))
                .features()
                .features();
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
