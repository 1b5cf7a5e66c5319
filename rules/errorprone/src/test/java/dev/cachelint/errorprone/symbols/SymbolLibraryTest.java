package dev.cachelint.errorprone.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.tools.javac.code.Symtab;
import dev.cachelint.engine.source.Dependencies.Feature;
import dev.cachelint.engine.source.Library;
import dev.cachelint.errorprone.harness.Clients;
import dev.cachelint.errorprone.harness.Symbols;
import dev.cachelint.errorprone.harness.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SymbolLibraryTest {
    private static final String MAIN = "src/main/java/app/Main.java";

    private Workspace project;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Workspace(folder).write(MAIN, "package app; class Main {}");
    }

    private Symbols symbols(List<Path> classpath, String... options) {
        return Symbols.of(classpath, project.javaFiles(MAIN), options);
    }

    private static Classpath classpath(Symbols symbols) {
        return new Classpath(symbols.context(), Symtab.instance(symbols.context()).unnamedModule);
    }

    /** Compiles one file into a folder, which the module then sees. */
    private Library library(String source, String path, String classes) {
        project.write(path, source).javac().only(path).into(classes).compile().assertPasses();
        List<Path> entries = new ArrayList<>(Clients.COMMON.classpath());
        entries.add(project.root().resolve(classes));
        Symbols symbols =
                symbols(entries, "-d", project.root().resolve("target/classes").toString());
        return new SymbolLibrary(classpath(symbols), new CompiledFiles(symbols.context()));
    }

    private Library library(String source) {
        return library("package com.acme.cache; import redis.clients.jedis.*; " + source, "other/Other.java", "jar");
    }

    @Test
    void answersForTypesFieldsAndMethods() {
        Library library = library("""
            interface Keys { short LIMIT = 5; char COLON = ':'; boolean ON = true; float SHARE = 0.1f; long DAY = 24L; }
            class Base<T extends Jedis & Keys> { T client; byte[] raw; Object self() { return this; } }
            class Store extends Base<Store.Pool> implements Keys {
                static class Pool extends Jedis implements Keys {}
                @Override Store self() { return this; }
                int size(int a) { return 0; }
                long size(long a) { return 0; }
                String join(String first, String... rest) { return first; }
            }
            """);
        String store = "com.acme.cache.Store";
        assertThat(List.of(store, store + ".Pool", "java.util.Map.Entry")).allMatch(library::contains);
        assertThat(List.of("app.Main", "com.acme.cache", store + ".None", "Store", "int[]", ""))
                .noneMatch(library::contains);
        assertThat(library.supertypes(store)).containsExactly("com.acme.cache.Base", "com.acme.cache.Keys");
        assertThat(library.supertypes("java.lang.Object")).isEmpty();
        assertThat(library.fieldType(store, "client")).contains("redis.clients.jedis.Jedis");
        assertThat(library.fieldType(store, "raw")).contains("byte[]");
        assertThat(Stream.of("LIMIT", "COLON", "ON", "SHARE", "DAY", "raw")
                        .flatMap(name -> library.constant(store, name).stream()))
                .containsExactly(5, ':', true, 0.1, 24L);
        assertThat(library.returnType(store, "self", 0)).contains(store);
        assertThat(library.returnType(store, "join", 3)).contains("java.lang.String");
        assertThat(library.returnType(store, "size", 1)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        true  | class RedisUtil { void set(Jedis j, long s) { j.setex("k", s, "v"); } }
        true  | class RedisUtil { void set(Jedis j) { j.set(j.randomKey(), "" + java.util.UUID.randomUUID()); } }
        true  | class RedisUtil extends Base {} class Base { void set(Jedis j) { j.ping(); } }
        true  | class RedisUtil { Object o = new Object() { void set(Jedis j) { j.ping(); } }; long big = 1L << 40; }
        false | class RedisUtil { void set(Jedis j) { j.expire("k", new java.util.Random().nextInt()); } }
        false | class RedisUtil { void set(Jedis j, String k) { j.expire(k, 60 + k.hashCode() % 30); } }
        false | class RedisUtil { void set(Jedis j, dev.cachelint.runtime.Ttl t) { j.expire("k", t.nextSeconds()); } }
        false | class RedisUtil { void set(Jedis j) { j.expire("k", T.s()); } } class T { static int s() { return (int) Math.random(); } }
        false | class RedisUtil { java.util.Map<String, String> m; void set(String k) { m.put(k, k); } }
        false | interface RedisUtil { void set(String key, String value, long seconds); }
        false | class RedisUtility {}
        """)
    void bytecodeDecidesWhetherAWrapperMayBePlain(boolean plain, String source) {
        assertThat(library(source).mayBePlainWrapper("com.acme.cache.RedisUtil"))
                .isEqualTo(plain);
    }

    @ParameterizedTest
    @CsvSource({
        "src/main/java/app/RedisUtil.java, jar, false",
        "extra/RedisUtil.java, target/classes, false",
        "extra/RedisUtil.java, jar, true"
    })
    void theModulesOwnClassIsNeverGuessedAt(String path, String classes, boolean plain) {
        String source = "package app; class RedisUtil { void set(redis.clients.jedis.Jedis j) { j.ping(); } }";
        assertThat(library(source, path, classes).mayBePlainWrapper("app.RedisUtil"))
                .isEqualTo(plain);
    }

    @Test
    void aModuleIsWholeUntilAClassIsLeftOut() {
        project.write("src/main/java/app/Old.java", "package app; // class Old {}")
                .write("src/main/java/app/package-info.java", "package app;")
                .write("src/extra/java/more/More.java", "package more; class More {}");
        assertThat(isWhole()).isTrue();
        assertThat(isWhole(
                        "-sourcepath", project.root().resolve("src/extra/java").toString()))
                .isFalse();
        project.write("src/main/java/web/Page.java", "package web; class Page {}");
        assertThat(isWhole()).isFalse();
    }

    private boolean isWhole(String... options) {
        return new CompiledFiles(symbols(Clients.COMMON.classpath(), options).context()).areWholeModule();
    }

    @Test
    void dependenciesAreWhatTheJarsHold() {
        assertThat(features(Clients.OLD.withoutRuntime())).isEmpty();
        assertThat(features(Clients.OLD.classpath())).containsExactly(Feature.RUNTIME);
        assertThat(features(Clients.COMMON.classpath())).containsExactlyInAnyOrder(Feature.values());
        assertThat(features(Clients.NEW.classpath())).containsExactlyInAnyOrder(Feature.values());
    }

    private Set<Feature> features(List<Path> entries) {
        return Features.on(classpath(symbols(entries))).features();
    }
}
