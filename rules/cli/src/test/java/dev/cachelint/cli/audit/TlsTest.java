package dev.cachelint.cli.audit;

import static dev.cachelint.cli.audit.Audits.PASSWORD;
import static dev.cachelint.cli.audit.Audits.assertEnds;
import static dev.cachelint.cli.audit.Audits.audit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.cli.Programs;
import dev.cachelint.runtime.testing.Await;
import dev.cachelint.runtime.testing.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The server's certificate names localhost, and not the address 127.0.0.1 at which it listens. */
class TlsTest {
    @TempDir
    Path folder;

    private final int port = RedisServer.freePort();
    private final String byName = "rediss://:" + PASSWORD + "@localhost:" + port;
    private Path certificate;
    private Path key;

    @BeforeEach
    void issue() {
        certificate = selfSigned("localhost");
        key = folder.resolve("localhost.key");
    }

    private Path selfSigned(String name) {
        String command = Programs.require("openssl")
                + " req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=NAME"
                + " -addext subjectAltName=DNS:NAME -keyout NAME.key -out NAME.pem";
        Programs.Outcome made =
                Programs.run(new ProcessBuilder(command.replace("NAME", name).split(" ")).directory(folder.toFile()));
        assertThat(made.status()).as(made.text()).isZero();
        return folder.resolve(name + ".pem");
    }

    /** The plain port stays open, for the test to fill the server. */
    private RedisServer start(String... more) {
        List<String> arguments = new ArrayList<>(List.of(more));
        arguments.addAll(List.of("--requirepass", PASSWORD, "--tls-port", "" + port));
        arguments.addAll(List.of("--tls-cert-file", certificate.toString(), "--tls-key-file", key.toString()));
        arguments.addAll(List.of("--tls-ca-cert-file", certificate.toString()));
        return RedisServer.start(arguments.toArray(String[]::new));
    }

    @Test
    void checksTheAuthorityAndTheHost() {
        try (RedisServer server = start("--tls-auth-clients", "no")) {
            server.call("SET", "a:1", "");

            assertEnds(audit("--cacert", certificate, byName), 0, "rediss://localhost:" + port, "Read 1 key");
            assertEnds(audit(byName), 2, "no TLS connection", "certification path");
            assertEnds(audit("--cacert", selfSigned("other"), byName), 2, "no TLS connection");
            assertEnds(
                    audit("--cacert", certificate, byName.replace("localhost", RedisServer.HOST)),
                    2,
                    "No subject alternative names matching IP address");
            assertEnds(audit("--timeout", "1", byName.replace("rediss", "redis")), 2, "start the address with rediss");
        }
    }

    @Test
    void checksAHostNameWithAnUnderscore() throws IOException {
        certificate = selfSigned("shop_redis");
        key = folder.resolve("shop_redis.key");
        Files.writeString(folder.resolve("hosts"), RedisServer.HOST + " shop_redis other_redis\n");
        try (RedisServer server = start("--tls-auth-clients", "no")) {
            server.call("SET", "a:1", "");

            assertEnds(auditAt("shop_redis", certificate), 0, "Read 1 key");
            assertEnds(auditAt("other_redis", certificate), 2, "No subject alternative DNS name matching other_redis");
            assertEnds(auditAt("shop_redis", selfSigned("other")), 2, "no TLS connection", "certification path");
        }
    }

    /** A JVM takes its hosts file only at its start. */
    private Programs.Outcome auditAt(String host, Path authority) {
        List<String> command =
                Programs.cacheLint("audit", "--cacert", authority.toString(), byName.replace("localhost", host));
        command.add(1, "-Djdk.net.hosts.file=" + folder.resolve("hosts"));
        return Programs.run(new ProcessBuilder(command));
    }

    @Test
    void showsAClientCertificate() {
        try (RedisServer server = start()) {
            server.call("SET", "a:1", "");

            assertEnds(audit("--cacert", certificate, "--cert", certificate, "--key", key, byName), 0, "Read 1 key");
            assertEnds(audit("--cacert", certificate, byName), 2, "give --cert and --key");
            assertEnds(audit("--cert", certificate, byName), 2, "together");
            assertEnds(audit("--cert", certificate, "--key", certificate, byName), 2, "no unencrypted PKCS #8 key");
            assertEnds(audit("--cacert", folder.resolve("gone.pem"), byName), 2, "cannot read certificates");
        }
    }

    @Test
    void aNodeThatAnnouncesItsIpAddressMayHaveTheGivenName() {
        try (RedisServer node = start(
                "--tls-auth-clients",
                "no",
                "--cluster-enabled",
                "yes",
                "--tls-cluster",
                "yes",
                "--cluster-announce-ip",
                RedisServer.HOST)) {
            List<String> claim = new ArrayList<>(List.of("CLUSTER", "ADDSLOTS"));
            for (int slot = 0; slot < 16_384; slot++) {
                claim.add("" + slot);
            }
            node.call(claim.toArray(String[]::new));
            Await.until("the cluster serves", () -> node.call("SET", "a:1", "") != null);

            assertEnds(audit("--cacert", certificate, byName), 0, "Read 1 key");
        }
    }
}
