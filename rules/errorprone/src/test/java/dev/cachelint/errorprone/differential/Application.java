package dev.cachelint.errorprone.differential;

import dev.cachelint.runtime.testing.RedisServer;
import java.lang.reflect.Method;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * Compiled programs, connected to Redis. A program is a class that is made from a {@code Shop}, which holds the clients,
 * and each of its public methods is a case.
 */
final class Application implements AutoCloseable {
    private final URLClassLoader loader;
    private final RedisServer redis;
    private final Object shop;

    Application(Path classes, ClassLoader libraries, RedisServer redis) throws Exception {
        this.loader = loader(List.of(classes), libraries);
        this.redis = redis;
        this.shop = within(() -> loader.loadClass("shop.Shop")
                .getConstructor(String.class, int.class)
                .newInstance(RedisServer.HOST, redis.port()));
    }

    static URLClassLoader loader(List<Path> entries, ClassLoader parent) throws MalformedURLException {
        List<URL> urls = new ArrayList<>();
        for (Path entry : entries) {
            urls.add(entry.toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new), parent);
    }

    /** None, if the class is no program. */
    List<String> cases(String program) throws ClassNotFoundException {
        Class<?> type = loader.loadClass("shop." + program);
        boolean isProgram = Stream.of(type.getConstructors())
                .anyMatch(
                        constructor -> List.of(constructor.getParameterTypes()).equals(List.of(shop.getClass())));
        return Stream.of(type.getMethods())
                .filter(method -> isProgram && method.getDeclaringClass().equals(type))
                .map(Method::getName)
                .filter(name -> !name.equals("close"))
                .sorted()
                .toList();
    }

    Run run(String program, String method) throws Exception {
        return within(() -> {
            Object instance = loader.loadClass("shop." + program)
                    .getConstructor(shop.getClass())
                    .newInstance(shop);
            try {
                return Run.of(() -> instance.getClass().getMethod(method).invoke(instance), redis, () ->
                        (AtomicLong) shop.getClass().getField("nanos").get(shop));
            } finally {
                if (instance instanceof AutoCloseable open) {
                    open.close();
                }
            }
        });
    }

    /** Spring and its pool load classes through the thread's loader. */
    private <T> T within(Callable<T> work) throws Exception {
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(loader);
        try {
            return work.call();
        } finally {
            Thread.currentThread().setContextClassLoader(own);
        }
    }

    @Override
    public void close() throws Exception {
        try (loader) {
            ((AutoCloseable) shop).close();
        }
    }
}
