package dev.cachelint.cli.audit;

import static dev.cachelint.cli.audit.Audits.PASSWORD;
import static dev.cachelint.cli.audit.Audits.assertEnds;
import static dev.cachelint.cli.audit.Audits.audit;
import static dev.cachelint.cli.audit.Audits.fill;
import static dev.cachelint.cli.audit.Audits.inMinutes;
import static dev.cachelint.cli.audit.Audits.login;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.cli.Programs;
import dev.cachelint.cli.Programs.Outcome;
import dev.cachelint.runtime.testing.Await;
import dev.cachelint.runtime.testing.RedisCluster;
import dev.cachelint.runtime.testing.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditCommandTest {
    private static final long TWELVE_MINUTES = 720_000;

    @Test
    void findsACliffAmongAMillionKeysAndNoneInTheirJitter() {
        try (RedisServer server = RedisServer.start()) {
            long soonest = inMinutes(48);
            fill(server, "product:", 600_000, soonest, TWELVE_MINUTES);
            fill(server, "user:profile:", 400_000, inMinutes(24 * 60 * 24), 6 * 24 * 3_600_000L);
            ProcessBuilder inSmallHeap = new ProcessBuilder(
                    Programs.cacheLint("audit", "--rate", "10000000", "--timeout", "60", server.uri()));

            long planted = soonest + 300_000;
            fill(server, "product:9000000", 41_200, planted, 1900);
            Outcome outcome = Programs.run(inSmallHeap);

            assertEnds(outcome, 1, "Read 1,041,200 keys, 0 with no TTL: 1 cliff.");
            Matcher cliff = Pattern.compile("([\\d,]+) `product:\\*` keys expire within [2-4] s at ([\\d:]+)")
                    .matcher(outcome.text());
            assertThat(cliff.find()).as(outcome.text()).isTrue();
            // The jittered keys of those seconds expire too.
            assertThat(Long.parseLong(cliff.group(1).replace(",", ""))).isBetween(41_200L, 45_000L);
            assertThat(List.of(planted - 1000, planted, planted + 1000))
                    .map(millis -> Instant.ofEpochMilli(millis)
                            .atZone(ZoneId.systemDefault())
                            .toLocalTime()
                            .format(DateTimeFormatter.ISO_LOCAL_TIME))
                    .anyMatch(time -> time.startsWith(cliff.group(2)));
        }
    }

    @Test
    void judgesByTheRateThatIsGiven() {
        try (RedisServer server = RedisServer.start()) {
            fill(server, "product:", 12_000, inMinutes(10), 60_000);

            assertEnds(audit(server.uri()), 0, "A cliff is 1,000 or more a second, and twice as many as now");
            assertEnds(
                    audit("--cliff-rate", "100", server.uri()),
                    1,
                    "A cliff is 100 or more a second.",
                    "`product:*` keys expire within",
                    ", up to 2");
            assertEnds(audit("--cliff-rate", "100", "--min-keys", "20000", server.uri()), 0, "no cliff");
        }
    }

    /** Redis 6.0 denies HELLO to a user who has no grant for it. */
    @Test
    void readsAServerThatRefusesHello() {
        try (RedisServer server = RedisServer.start("--rename-command", "HELLO", "")) {
            Audits.addUserOfTheManual(server);
            String address = login(server, "auditor", PASSWORD);

            assertEnds(audit(address), 0, "Read 0 keys");
            server.call("SET", "a:1", "");
            server.call("ACL", "SETUSER", "auditor", "-info");
            assertEnds(audit(address), 0, "Read 1 key");
            server.call("ACL", "SETUSER", "auditor", "-cluster");
            assertEnds(audit(address), 2, "refused INFO and CLUSTER: NOPERM");
        }
    }

    @Test
    void readsAReplicaOnlyWhileItIsInSync() {
        try (RedisServer primary = RedisServer.start("--repl-diskless-sync-delay", "0");
                RedisServer replica = RedisServer.start()) {
            primary.call("SET", "a:1", "");
            Audits.addUserOfTheManual(replica);
            replica.call("ACL", "SETUSER", "blind", "on", ">" + PASSWORD, "~*", "+scan", "+pttl", "+hello");
            String address = login(replica, "auditor", PASSWORD);
            String withoutInfo = login(replica, "blind", PASSWORD);
            primary.freeze();
            replica.call("REPLICAOF", RedisServer.HOST, "" + primary.port());

            assertEnds(audit(address), 2, "is a replica that is not in sync");
            assertEnds(audit(withoutInfo), 2, "may be a replica that has not synced; allow INFO");

            primary.thaw();
            awaitLink(replica, "up");
            assertEnds(audit(address), 0, "Read 1 key");
            assertEnds(audit(withoutInfo), 0, "Read 1 key");

            primary.kill();
            awaitLink(replica, "down");
            assertEnds(audit(address), 2, "is a replica that is not in sync");
        }
    }

    private static void awaitLink(RedisServer replica, String status) {
        Await.until(
                "the link is " + status,
                () -> String.valueOf(replica.call("INFO", "replication")).contains("master_link_status:" + status));
    }

    @Test
    void onlyReadsAndInSmallBatches() {
        try (RedisServer server = RedisServer.start()) {
            fill(server, "order:", 300, inMinutes(48), TWELVE_MINUTES);
            server.call("MSET", "config:a", "", "config:b", "");
            server.call("CONFIG", "RESETSTAT");

            assertEnds(
                    audit("--rate", "500", server.uri()),
                    0,
                    "order:*  300 keys, 0 with no TTL",
                    "config:*  2 keys, 2 with no TTL");
            String statistics = String.valueOf(server.call("INFO", "commandstats"));
            assertThat(Pattern.compile("cmdstat_(\\w+)")
                            .matcher(statistics)
                            .results()
                            .map(found -> found.group(1)))
                    .containsOnly("config", "hello", "scan", "pttl");
            assertThat(statistics).containsPattern("cmdstat_scan:calls=[5-8],");
        }
    }

    @Test
    void readsTheDatabaseAndTheKeysThatAreNamed() {
        try (RedisServer server = RedisServer.start()) {
            server.call("EVAL", "redis.call('SELECT', 2) redis.call('MSET', 'a:1', '', 'b:1', '')", "0");

            assertEnds(audit(server.uri()), 0, "Read 0 keys", "another database");
            assertEnds(audit(server.uri() + "/2"), 0, "Read 2 keys, 2 with no TTL");
            assertEnds(audit("--match", "a:*", server.uri() + "/2"), 0, "Read 1 key,");
            assertEnds(audit(server.uri() + "/99"), 2, "refused SELECT");
        }
    }

    @Test
    void addsUpTheNodesOfAClusterAndFailsWithoutOne() {
        try (RedisCluster cluster = RedisCluster.start("--requirepass", PASSWORD)) {
            long moment = inMinutes(180);
            // No node has enough of them for a cliff.
            cluster.primaries().forEach(node -> fill(node, "product:", 1500, moment, 0));
            cluster.primaries().forEach(Audits::addUserOfTheManual);
            String address = login(cluster.primaries().get(1), "auditor", PASSWORD);

            assertEnds(audit(address), 1, "(3 primaries)", "1,500 `product:*` keys expire within");

            RedisServer lost = cluster.primaries().get(2);
            lost.kill();
            assertEnds(audit(address), 2, "cannot connect to " + lost.uri());
        }
    }

    @Test
    void logsInWithAPassword() {
        try (RedisServer server = RedisServer.start("--requirepass", PASSWORD)) {
            server.call("SET", "a:1", "");
            ProcessBuilder fromEnvironment = new ProcessBuilder(Programs.cacheLint("audit", server.uri()));
            fromEnvironment.environment().put("REDISCLI_AUTH", PASSWORD);

            assertEnds(Programs.run(fromEnvironment), 0, "Read 1 key");
            assertEnds(audit(login(server, "", PASSWORD)), 0, "Read 1 key");
            assertEnds(audit("--format", "html", login(server, "default", "s3cr%40t%2F+%3Aword")), 0, "Read 1 key");
            assertEnds(audit(server.uri()), 2, "needs a password");
            assertEnds(audit(login(server, "", "s3cr-wrong")), 2, "the user or the password is wrong");
        }
    }

    @Test
    void aServerThatQuotesTheLoginIsNotQuoted() {
        try (RedisServer server = RedisServer.start("--rename-command", "AUTH", "", "--rename-command", "HELLO", "")) {
            assertEnds(audit(login(server, "", PASSWORD)), 2, "refused the login");
            assertEnds(audit(server.uri()), 0, "Read 0 keys");
        }
    }

    @Test
    void anAclUserHearsOfKeysThatAreDenied() {
        try (RedisServer server = RedisServer.start()) {
            server.call("MSET", "shop:1", "", "payroll:1", "");
            server.call("ACL", "SETUSER", "auditor", "on", ">" + PASSWORD, "~shop:*", "+scan", "+pttl", "+hello");
            String address = login(server, "auditor", PASSWORD);

            assertEnds(audit("--match", "shop:*", "--user", "auditor", login(server, "", PASSWORD)), 0, "Read 1 key");
            assertEnds(audit(address), 2, "Read 1 key", "the TTL of 1 key could not be read: NOPERM", "--match");
            server.call("ACL", "SETUSER", "auditor", "-scan");
            assertEnds(audit(address), 2, "refused SCAN: NOPERM");
        }
    }

    @Test
    void aFrozenServerEndsTheRun() {
        try (RedisServer server = RedisServer.start()) {
            server.freeze();

            assertEnds(audit("--timeout", "1", server.uri()), 2, "does not answer");
        }
    }

    @Test
    void mistakesAreNamedWithoutThePassword() {
        try (RedisServer server = RedisServer.start()) {
            String address = login(server, "", PASSWORD);

            assertEnds(audit(), 2, "Missing required parameter: 'ADDRESS'");
            assertEnds(audit(address.replace("redis:", "http:")), 2, "write the address as");
            assertEnds(audit(address + "/zero"), 2, "write the address as");
            assertEnds(audit(login(server, "", "s3cr%t")), 2, "%25");
            assertEnds(audit("--rate", "0", address), 2, "--rate must be 1 or more");
            assertEnds(audit("--cliff-rate", "0", address), 2, "--cliff-rate must be 1 or more");
            assertEnds(audit("--format", "sarif", address), 2, "text and html");
            assertEnds(audit("--cacert", "ca.pem", address), 2, "rediss://");
            assertEnds(audit(address, address), 2, "It is not shown");
            assertEnds(audit(server.uri(), "-a", "s3cr"), 2, "It is not shown");
            assertEnds(audit("--rate", address), 2, "It is not shown");
            assertEnds(Audits.run("adit", address), 2, "It is not shown");
        }
    }

    @Test
    void keyNamesStayText(@TempDir Path folder) throws IOException {
        try (RedisServer server = RedisServer.start()) {
            fill(server, "<b title=\"%s\">商品&\033[m\n:", 1000, inMinutes(60), 0);
            Path page = folder.resolve("new/audit.html");
            Outcome outcome = audit("--format", "html", "--output", page, server.uri());

            assertEnds(outcome, 1, "`<b title=\"%s\">商品&\\u001b[m\\u000a:*` keys", "█", "─^");
            assertThat(outcome.text()).doesNotContain("\033");
            assertThat(Files.readString(page))
                    .contains("<h2>&lt;b title=&#34;%s&#34;&gt;商品&amp;", "class=\"cliff\" style=\"height:100%\"")
                    .doesNotContain("<b ");
        }
    }
}
