package dev.cachelint.boot;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.springframework.cache.annotation.CacheConfig;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.Caching;
import org.springframework.jdbc.core.JdbcTemplate;
import reactor.core.publisher.Mono;

/** An application's service, which knows nothing of the guard. */
@CacheConfig(cacheNames = "book")
class Library {
    record Book(long id, String title) implements Serializable {}

    private final Database database;
    private final JdbcTemplate jdbc;

    Library(Database database, JdbcTemplate jdbc) {
        this.database = database;
        this.jdbc = jdbc;
    }

    @Cacheable
    public String title(long id) {
        return database.read(id);
    }

    @Cacheable(sync = true)
    public String titleInSync(long id) {
        return database.read(id);
    }

    @Cacheable(unless = "#result == null")
    public String titleUnlessNull(long id) {
        return database.read(id);
    }

    @Cacheable(condition = "#id > 100")
    public String titleIfLarge(long id) {
        return database.read(id);
    }

    @Cacheable
    public Optional<String> optionalTitle(long id) {
        return Optional.ofNullable(database.read(id));
    }

    @Cacheable
    public CompletableFuture<String> futureTitle(long id) {
        return CompletableFuture.supplyAsync(() -> database.read(id), task -> new Thread(task).start());
    }

    @Cacheable(sync = true)
    public CompletableFuture<String> futureTitleInSync(long id) {
        return CompletableFuture.supplyAsync(() -> database.read(id), task -> new Thread(task).start());
    }

    @Cacheable
    public Mono<String> monoTitle(long id) {
        return Mono.fromCallable(() -> database.read(id));
    }

    @Cacheable
    public Map<String, List<Book>> shelf(long id, String language, Map<String, String> filters) {
        return new HashMap<>(Map.of(language, new ArrayList<>(List.of(new Book(id, database.read(id))))));
    }

    @Cacheable(cacheNames = {"book", "author"})
    public String titleInTwoCaches(long id) {
        return database.read(id);
    }

    @Cacheable(key = "#id")
    public String around(long id, Supplier<String> body) {
        return body.get();
    }

    @Cacheable(key = "#id")
    public CompletableFuture<String> batched(long id, CompletableFuture<String> batch) {
        return batch.thenApply(title -> title + id);
    }

    @Cacheable(cacheNames = "author", key = "#id")
    public String aroundInOtherCache(long id, Supplier<String> body) {
        return body.get();
    }

    @Cacheable(sync = true)
    public Mono<String> neverAnswered(long id) {
        return Mono.never();
    }

    @CachePut(key = "#id")
    public Object put(long id, Object value) {
        return value;
    }

    @Cacheable
    public Object notSerializable(long id) {
        return new Object();
    }

    @Cacheable("token")
    public String token(long id) {
        return database.read(id);
    }

    @Cacheable
    public String price(long id) {
        database.loads.incrementAndGet();
        return jdbc.queryForObject("select price from book where id = ?", String.class, id);
    }

    @CachePut(key = "#id")
    public String rename(long id, String title) {
        database.rows.compute(id, (unused, old) -> title);
        return title;
    }

    @Caching(put = @CachePut(key = "#id"), evict = @CacheEvict(key = "#id + 1"))
    public String renameAndEvictNext(long id, String title) {
        return rename(id, title);
    }

    @CacheEvict
    public void evict(long id) {}

    @CacheEvict(key = "#id")
    public void failToEvict(long id) {
        throw new IllegalStateException("no");
    }

    @CacheEvict(key = "#id", beforeInvocation = true)
    public void evictAndFail(long id) {
        throw new IllegalStateException("no");
    }

    @CacheEvict(allEntries = true)
    public void evictAll() {}

    @CacheEvict(allEntries = true, beforeInvocation = true)
    public void evictAllFirst() {}
}
