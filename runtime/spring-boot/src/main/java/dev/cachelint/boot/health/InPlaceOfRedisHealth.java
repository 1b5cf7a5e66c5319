package dev.cachelint.boot.health;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;

/**
 * Marks the indicator that takes the name of Boot's own for Redis, which would mark the application as down. An
 * application that has set that one's switch, or has its own, keeps what it chose.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ConditionalOnExpression(
        "'${management.health.redis.enabled:}'.isEmpty() and ${management.health.defaults.enabled:true}")
@ConditionalOnMissingBean(name = {"redisHealthIndicator", "redisHealthContributor"})
@interface InPlaceOfRedisHealth {}
