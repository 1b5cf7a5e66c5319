package dev.cachelint.scanner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.source.Dependencies.Feature;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibraryVersionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            redis.clients:jedis                        | 3.0.0         | JEDIS_SET_PARAMS    | true
            redis.clients:jedis                        | 3.0.0-m1      | JEDIS_SET_PARAMS    | false
            redis.clients:jedis                        | 3.1.0-m1      | JEDIS_SET_PARAMS    | true
            redis.clients:jedis                        | 2.10.2        | JEDIS_SET_PARAMS    | false
            redis.clients:jedis                        | [2.9,4)       | JEDIS_SET_PARAMS    | false
            redis.clients:jedis                        | LATEST        | JEDIS_SET_PARAMS    | false
            org.springframework.data:spring-data-redis | 2.1.0.RELEASE | SPRING_SET_DURATION | true
            org.springframework.data:spring-data-redis | 2.1.0.M3      | SPRING_SET_DURATION | false
            org.springframework.data:spring-data-redis | 3.1.12        | SPRING_TTL_FUNCTION | false
            org.springframework.data:spring-data-redis | 3.10.0        | SPRING_TTL_FUNCTION | true
            dev.cachelint:cache-lint-guard             | ''            | RUNTIME             | true
            dev.cachelint:cache-lint-spring-boot-starter | '' | RUNTIME | true
            """)
    void versionsDecideWhatAFixMayCall(String library, String version, Feature feature, boolean has) {
        assertThat(LibraryVersions.dependencies(Map.of(library, version))
                        .features()
                        .contains(feature))
                .isEqualTo(has);
    }

    @ParameterizedTest
    @CsvSource({"3.0.12, true", "3.2.0, false", "LATEST, false"})
    void onlyAnOlderVersionShowsALack(String version, boolean lacks) {
        assertThat(LibraryVersions.dependencies(Map.of(LibraryVersions.SPRING, version))
                        .lacks("spring-ttl-function"))
                .isEqualTo(lacks);
    }
}
