package dev.cachelint.cli.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.cli.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Headless Neovim, set up with the very lines of the manual. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the server is started by a shell script")
class NeovimTest {
    private static final String SESSION = """
            local function await(what, condition)
              assert(vim.wait(120000, condition, 10), 'waited in vain for ' .. what)
            end
            local ok, failure = pcall(function()
              vim.cmd('edit src/main/java/shop/Products.java')
              await('a diagnostic', function() return #vim.diagnostic.get(0) > 0 end)
              local found = vim.diagnostic.get(0)[1]
              io.stdout:write(found.code .. ' on line ' .. found.lnum .. '\\n')
              vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
              vim.ui.select = function(choices, _, choose) choose(choices[1]) end
              vim.lsp.buf.code_action()
              await('the fix', function() return vim.bo.modified and #vim.diagnostic.get(0) == 0 end)
              vim.cmd('write')
            end)
            if not ok then io.stderr:write(failure) end
            vim.cmd(ok and 'quitall' or 'cquit')
            """;

    @Test
    void getsADiagnosticAppliesTheQuickFixAndSaves(@TempDir Path folder) throws IOException {
        String neovim = Programs.require("nvim");
        Path root = folder.resolve("my shop");
        Path file = Shop.source(root, "Products", Shop.PRODUCTS.replace("\n", "\r\n"));
        Files.writeString(root.resolve("pom.xml"), Shop.HAS_RUNTIME);
        Matcher manual =
                Pattern.compile("(?s)```lua\n(.*?)```").matcher(Files.readString(Path.of("../../docs/editors.md")));
        assertThat(manual.find()).isTrue();
        Path setUp = Files.writeString(folder.resolve("init.lua"), manual.group(1));
        Path session = Files.writeString(folder.resolve("session.lua"), SESSION);
        Path launcher = Files.writeString(
                folder.resolve("cache-lint"),
                Programs.cacheLint().stream().collect(Collectors.joining("' '", "#!/bin/sh\nexec '", "' \"$@\"\n")));
        assertThat(launcher.toFile().setExecutable(true)).isTrue();

        ProcessBuilder editor = new ProcessBuilder(
                        neovim, "--headless", "-n", "-i", "NONE", "-u", setUp.toString(), "-S", session.toString())
                .directory(root.toFile());
        editor.environment().merge("PATH", folder.toString(), (usual, first) -> first + File.pathSeparator + usual);
        for (String kind : List.of("CONFIG", "DATA", "CACHE", "STATE")) {
            editor.environment()
                    .put("XDG_" + kind + "_HOME", folder.resolve(kind).toString());
        }
        Programs.Outcome outcome = Programs.run(editor);

        assertThat(outcome.status()).as(outcome.text()).isZero();
        assertThat(outcome.text()).contains("FixedTtl on line " + Shop.PRODUCTS_LINE);
        assertThat(Files.readString(file)).isEqualTo(Shop.PRODUCTS_FIXED.replace("\n", "\r\n"));
    }
}
