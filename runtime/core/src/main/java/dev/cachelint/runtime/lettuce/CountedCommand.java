package dev.cachelint.runtime.lettuce;

import io.lettuce.core.output.CommandOutput;
import io.lettuce.core.protocol.Command;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.ProtocolKeyword;
import io.netty.buffer.ByteBuf;
import java.util.concurrent.atomic.AtomicInteger;

/** A command that knows whether Lettuce wrote it again, as it does when a connection breaks before the reply. */
final class CountedCommand<T> extends Command<byte[], byte[], T> {
    private final AtomicInteger writes = new AtomicInteger();

    CountedCommand(ProtocolKeyword type, CommandOutput<byte[], byte[], T> output, CommandArgs<byte[], byte[]> args) {
        super(type, output, args);
    }

    @Override
    public void encode(ByteBuf buffer) {
        writes.incrementAndGet();
        super.encode(buffer);
    }

    boolean wasResent() {
        return writes.get() > 1;
    }
}
