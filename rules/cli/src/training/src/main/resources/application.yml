# Read by Catalog, so that the archive holds the YAML reader too.
catalog:
  ttl: 600
  shelves: [top, "bottom"]
---
spring.config.activate.on-profile: live
spring:
  cache:
    type: redis
    redis.time-to-live: 10m
