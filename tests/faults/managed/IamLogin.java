import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Provider;
import java.security.Security;
import java.util.Map;
import javax.security.auth.Subject;
import javax.security.auth.callback.CallbackHandler;
import javax.security.sasl.SaslException;
import javax.security.sasl.SaslServer;
import javax.security.sasl.SaslServerFactory;
import org.apache.kafka.common.security.plain.PlainLoginModule;

/** Offers AWS_MSK_IAM. It lets anyone in, and saves what they sent, for the test to check the signature. */
public class IamLogin extends PlainLoginModule {
    private static final String NAME = "AWS_MSK_IAM";
    private static Path saved;

    @Override
    public void initialize(Subject subject, CallbackHandler handler, Map<String, ?> state, Map<String, ?> options) {
        saved = Path.of((String) options.get("saved"));
        Security.addProvider(new Provider(NAME, "1", NAME) {{ put("SaslServerFactory." + NAME, Server.class.getName()); }});
    }

    public static class Server implements SaslServer, SaslServerFactory {
        private boolean complete;

        public byte[] evaluateResponse(byte[] response) throws SaslException {
            try {
                Files.write(saved, response);
            } catch (IOException error) {
                throw new SaslException("cannot save the login", error);
            }
            complete = true;
            return "{}".getBytes();
        }

        public SaslServer createSaslServer(String name, String protocol, String host, Map<String, ?> options, CallbackHandler handler) {
            return new Server();
        }

        public String[] getMechanismNames(Map<String, ?> options) { return new String[] {NAME}; }
        public String getMechanismName() { return NAME; }
        public boolean isComplete() { return complete; }
        public String getAuthorizationID() { return "role"; }
        public byte[] unwrap(byte[] bytes, int offset, int length) { throw new IllegalStateException(); }
        public byte[] wrap(byte[] bytes, int offset, int length) { throw new IllegalStateException(); }
        public Object getNegotiatedProperty(String name) { return null; }
        public void dispose() {}
    }
}
