package dev.cachelint.audit;

import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import javax.net.ssl.SSLHandshakeException;

/** Checks a host name with an underscore, as containers have. The JDK refuses those before it reads the certificate. */
final class HostNames {
    private static final int DNS_NAME = 2;

    private HostNames() {}

    static boolean isRefusedByJdk(String host) {
        return host.contains("_");
    }

    static void verify(String host, X509Certificate certificate) throws SSLHandshakeException {
        Collection<List<?>> names;
        try {
            names = certificate.getSubjectAlternativeNames();
        } catch (CertificateParsingException e) {
            throw new SSLHandshakeException("The certificate's names cannot be read: " + e.getMessage());
        }
        if (names == null
                || names.stream()
                        .noneMatch(name -> name.get(0).equals(DNS_NAME) && covers((String) name.get(1), host))) {
            throw new SSLHandshakeException("No subject alternative DNS name matching " + host + " found");
        }
    }

    /** A star stands for the whole first label, and never right under a top-level domain. */
    static boolean covers(String certified, String host) {
        if (certified.startsWith("*.") && certified.lastIndexOf('.') > 1) {
            int dot = host.indexOf('.');
            return dot > 0 && certified.substring(1).equalsIgnoreCase(host.substring(dot));
        }
        return certified.equalsIgnoreCase(host);
    }
}
