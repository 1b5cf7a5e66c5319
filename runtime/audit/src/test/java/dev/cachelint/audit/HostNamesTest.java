package dev.cachelint.audit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostNamesTest {
    @ParameterizedTest
    @CsvSource({
        "shop_redis, Shop_Redis, true",
        "shop_redis, shop_redis.test, false",
        "*.shop.test, redis_1.shop.test, true",
        "*.shop.test, a.redis_1.shop.test, false",
        "*.shop.test, redis_shop.test, false",
        "*.test, redis_1.test, false",
        "*, redis_1, false",
    })
    void aCertifiedNameCoversItselfOrOneLabelForItsStar(String certified, String host, boolean covers) {
        assertThat(HostNames.covers(certified, host)).isEqualTo(covers);
    }
}
