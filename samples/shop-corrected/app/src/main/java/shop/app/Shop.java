package shop.app;

import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.jedis.JedisConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;
import redis.clients.jedis.JedisPooled;
import shop.account.CaptchaService;
import shop.account.SignInService;
import shop.catalog.PriceWarmer;
import shop.catalog.ProductService;
import shop.catalog.ReviewService;
import shop.checkout.OrderService;
import shop.checkout.ShippingService;
import shop.common.Database;

/** Plays the first minute after a deployment: one customer for each bestseller. */
public final class Shop {
    private Shop() {}

    /** Takes the host and port of a Redis that it may write to. */
    public static void main(String[] args) {
        var server = new RedisStandaloneConfiguration(args[0], Integer.parseInt(args[1]));
        try (var shop = new AnnotationConfigApplicationContext()) {
            shop.registerBean(JedisConnectionFactory.class, () -> new JedisConnectionFactory(server));
            shop.registerBean(
                    StringRedisTemplate.class,
                    () -> new StringRedisTemplate(shop.getBean(JedisConnectionFactory.class)));
            shop.registerBean(JedisPooled.class, () -> new JedisPooled(server.getHostName(), server.getPort()));
            shop.registerBean(Database.class, SampleDatabase::new);
            shop.scan("shop");
            shop.refresh();

            shop.getBean(PriceWarmer.class).warmUp();
            for (long id : shop.getBean(Database.class).findBestsellerIds()) {
                shop.getBean(ProductService.class).banners();
                shop.getBean(ProductService.class).product(id);
                shop.getBean(ReviewService.class).reviews(id);
                String phone = "555-" + (1000 + id);
                shop.getBean(SignInService.class)
                        .signIn(phone, shop.getBean(CaptchaService.class).issue(phone));
                shop.getBean(ShippingService.class).rates(Long.toString(10_000 + id));
                shop.getBean(OrderService.class).order(id);
            }
        }
    }
}
