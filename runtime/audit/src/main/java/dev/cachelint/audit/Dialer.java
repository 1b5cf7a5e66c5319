package dev.cachelint.audit;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.security.cert.X509Certificate;
import java.time.Duration;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** Opens sockets to the given server and to the other nodes of its cluster. TLS always checks the host's name. */
public final class Dialer {
    private final RedisAddress given;
    private final @Nullable SSLSocketFactory tls;
    private final int timeoutMillis;

    public Dialer(RedisAddress given, TlsFiles certificates, Duration timeout) {
        if (certificates.areGiven() && !given.tls()) {
            throw new AuditException("--cacert, --cert and --key are for TLS; start the address with rediss://");
        }
        this.given = given;
        this.tls = given.tls() ? certificates.socketFactory() : null;
        this.timeoutMillis = (int) Math.min(Integer.MAX_VALUE, timeout.toMillis());
    }

    RedisAddress given() {
        return given;
    }

    Socket open(RedisAddress node) {
        try {
            try {
                return open(node, node.host());
            } catch (SSLHandshakeException e) {
                if (node.host().equals(given.host())) {
                    throw e;
                }
                // Nodes often announce an IP address, and share a certificate for the name that the user gave.
                return open(node, given.host());
            }
        } catch (SSLHandshakeException e) {
            throw new AuditException(
                    "no TLS connection to " + node + ": " + AuditWording.printable(String.valueOf(e.getMessage()))
                            + "; the certificate must name the host, and come from an authority that the JDK or --cacert lists");
        } catch (IOException e) {
            throw new AuditException("cannot connect to " + node, e);
        }
    }

    private Socket open(RedisAddress node, String certifiedName) throws IOException {
        Socket socket = new Socket();
        try {
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(timeoutMillis);
            socket.connect(new InetSocketAddress(node.host(), node.port()), timeoutMillis);
            if (tls == null) {
                return socket;
            }
            SSLSocket secured = (SSLSocket) tls.createSocket(socket, certifiedName, node.port(), true);
            if (HostNames.isRefusedByJdk(certifiedName)) {
                // The handshake still checks the chain, and the login is sent only after this.
                secured.startHandshake();
                HostNames.verify(
                        certifiedName, (X509Certificate) secured.getSession().getPeerCertificates()[0]);
            } else {
                SSLParameters parameters = secured.getSSLParameters();
                parameters.setEndpointIdentificationAlgorithm("HTTPS");
                secured.setSSLParameters(parameters);
                secured.startHandshake();
            }
            return secured;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }
}
