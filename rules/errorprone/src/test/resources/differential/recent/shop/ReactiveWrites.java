package shop;

import java.time.Duration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;

public class ReactiveWrites implements AutoCloseable {
    private final LettuceConnectionFactory connections;
    private final ReactiveStringRedisTemplate reactive;
    private final Rows rows = id -> "row " + id;

    public ReactiveWrites(Shop shop) {
        connections = new LettuceConnectionFactory(shop.connections.getStandaloneConfiguration());
        connections.setShutdownTimeout(0);
        connections.afterPropertiesSet();
        reactive = new ReactiveStringRedisTemplate(connections);
    }

    public Object spreadTemplate() {
        return Ids.each(id -> String.valueOf(reactive.opsForValue()
                .set("album:" + id, rows.selectById(id), Duration.ofHours(1))
                .block()));
    }

    public Object repeatedInAChain() {
        return reactive.opsForValue()
                .set("session:70", "ann")
                .then(reactive.expire("session:70", Duration.ofMinutes(30)))
                .block();
    }

    public Object mistakenReactive() {
        return reactive.opsForValue().set("captcha:70", "1234", 60).then().block();
    }

    @Override
    public void close() {
        connections.destroy();
    }
}
