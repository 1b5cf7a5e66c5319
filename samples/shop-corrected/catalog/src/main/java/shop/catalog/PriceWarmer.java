package shop.catalog;

import dev.cachelint.runtime.Ttl;
import java.time.Duration;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;
import shop.common.Database;

/** Loads the bestsellers' prices when the shop starts. */
@Component
public class PriceWarmer {
    private static final Ttl PRICE_TTL = Ttl.atMost(Duration.ofMinutes(30));

    private final StringRedisTemplate template;
    private final Database database;

    public PriceWarmer(StringRedisTemplate template, Database database) {
        this.template = template;
        this.database = database;
    }

    public void warmUp() {
        for (long id : database.findBestsellerIds()) {
            template.opsForValue().set("price:" + id, database.findPrice(id), PRICE_TTL.next());
        }
    }

    public String price(long id) {
        String price = template.opsForValue().get("price:" + id);
        return price != null ? price : database.findPrice(id);
    }
}
