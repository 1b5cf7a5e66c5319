package dev.cachelint.runtime.spring;

import dev.cachelint.runtime.RedisAdapter;
import dev.cachelint.runtime.contract.AdapterContract;
import dev.cachelint.runtime.contract.Topology;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;

/** The contract suite, through a template. */
abstract class SpringContract extends AdapterContract {
    private final Driver driver;
    private final Topology topology;

    RedisConnectionFactory factory;
    StringRedisTemplate template;

    SpringContract(Driver driver, Topology topology) {
        super(topology);
        this.driver = driver;
        this.topology = topology;
    }

    @Override
    protected boolean canPipeline() {
        return driver != Driver.JEDIS || topology != Topology.CLUSTER;
    }

    @Override
    protected RedisAdapter<String, String> connect() {
        factory = driver.connect(topology, port());
        closeLater(((DisposableBean) factory)::destroy);
        template = new StringRedisTemplate(factory);
        return SpringAdapter.of(template);
    }
}
