package dev.cachelint.cli;

import dev.cachelint.cli.lsp.Server;
import java.io.PrintStream;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "lsp", description = "Serve an editor over standard input and output.")
final class LspCommand implements Callable<Integer> {
    @Override
    public Integer call() {
        PrintStream protocol = System.out;
        // One stray line would break the protocol.
        System.setOut(System.err);
        return Server.serve(System.in, protocol);
    }
}
