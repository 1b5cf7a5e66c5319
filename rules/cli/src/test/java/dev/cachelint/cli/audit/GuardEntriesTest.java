package dev.cachelint.cli.audit;

import static dev.cachelint.cli.audit.Audits.PASSWORD;
import static dev.cachelint.cli.audit.Audits.assertEnds;
import static dev.cachelint.cli.audit.Audits.audit;
import static dev.cachelint.cli.audit.Audits.fill;
import static dev.cachelint.cli.audit.Audits.inMinutes;
import static dev.cachelint.cli.audit.Audits.login;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.cli.Programs.Outcome;
import dev.cachelint.runtime.testing.RedisServer;
import java.util.Locale;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GuardEntriesTest {
    @AutoClose
    private final RedisServer server = RedisServer.start();

    private static String inFormat1(char kind, long freshUntil) {
        return String.format(Locale.ROOT, "1:%c:%013d:0000000000000:0000000000000000:{}", kind, freshUntil);
    }

    @BeforeEach
    void store() {
        fill(server, "product:v1:", 1500, inMinutes(90), 0, inFormat1('V', inMinutes(50)));
        fill(server, "product:v1:old", 2000, inMinutes(20), 0, inFormat1('V', inMinutes(-1)));
        fill(server, "product:v1:loading", 1, inMinutes(2), 0, inFormat1('L', 0));
        fill(server, "商品:v2:", 1200, inMinutes(5), 0, inFormat1('M', inMinutes(5)));
        fill(server, "page:v1:", 1100, inMinutes(30), 0, "1:V:of another program");
        server.call("HSET", "page:v1:hash", "a", "b");
        server.call("EXPIRE", "page:v1:hash", "7200");
        Audits.addUserOfTheManual(server);
    }

    @Test
    void areDrawnWhenTheirRefreshesBegin() {
        Outcome outcome = audit(login(server, "auditor", PASSWORD));

        assertEnds(
                outcome,
                1,
                "entries (4,701)",
                "product:v1:*  3,501 keys, 0 with no TTL, 2,001 already stale",
                "3 cliffs");
        assertThat(outcome.text())
                .containsPattern("1,500 `product:v1:\\*` keys .*, in (49|50) min")
                .containsPattern("1,200 `商品:v2:\\*` keys .*, in [45] min")
                .containsPattern("1,100 `page:v1:\\*` keys .*, in (29|30) min")
                .doesNotContain("allow GETRANGE");
    }

    @Test
    void aUserWhoMayNotReadThemIsTold() {
        for (String denial : new String[] {"-getrange", "-time"}) {
            server.call("ACL", "SETUSER", "auditor", denial);

            assertEnds(
                    audit(login(server, "auditor", PASSWORD)),
                    1,
                    "among 5,802 keys are drawn later",
                    "allow GETRANGE and TIME (NOPERM",
                    "Read 5,802 keys");
        }
    }
}
