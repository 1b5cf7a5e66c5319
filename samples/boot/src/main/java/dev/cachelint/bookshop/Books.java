package dev.cachelint.bookshop;

import java.io.Serializable;
import java.util.Optional;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
public class Books {
    public record Book(long id, String title) implements Serializable {}

    private final JdbcClient jdbc;

    Books(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @Cacheable("book")
    public Optional<Book> find(long id) {
        return jdbc.sql("select * from book where id = ?")
                .param(id)
                .query(Book.class)
                .optional();
    }

    @Transactional
    @CacheEvict(cacheNames = "book", key = "#id")
    public void rename(long id, String title) {
        jdbc.sql("update book set title = ? where id = ?").params(title, id).update();
    }
}
