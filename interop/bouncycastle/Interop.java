import java.nio.file.Files;
import java.nio.file.Path;
import java.security.*;
import java.security.spec.*;
import java.util.*;
import javax.crypto.KeyGenerator;
import org.bouncycastle.jcajce.SecretKeyWithEncapsulation;
import org.bouncycastle.jcajce.spec.*;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.util.io.pem.*;

/** Plays Bouncy Castle against the keytool example. Arguments: keytool, a scratch folder, sets. */
public class Interop {
    static final Provider BC = new BouncyCastleProvider();
    static String keytool;
    static Path folder;

    public static void main(String[] arguments) throws Exception {
        keytool = Path.of(arguments[0]).toAbsolutePath().toString();
        for (String set : Arrays.copyOfRange(arguments, 2, arguments.length)) {
            folder = Files.createDirectory(Path.of(arguments[1], set));
            theirKeys(set);
            ourKeys(set);
            System.out.println(set + ": agrees with " + BC);
        }
    }

    /** Bouncy Castle generates, and codekem reads the keys in both encodings. */
    @SuppressWarnings("deprecation") // Version 1.87 deprecates CMCEParameterSpec.
    static void theirKeys(String set) throws Exception {
        var generator = KeyPairGenerator.getInstance("CMCE", BC);
        generator.initialize(CMCEParameterSpec.fromName(set));
        KeyPair pair = generator.generateKeyPair();
        write("bc-public", "PUBLIC KEY", pair.getPublic());
        write("bc-secret", "PRIVATE KEY", pair.getPrivate());
        for (String encoding : List.of(".der", ".pem")) {
            String report = run("check", "bc-public" + encoding, "bc-secret" + encoding);
            require(report.startsWith("a " + set + " pair"), "the identifier names another set");
            exchange(pair, "bc-public" + encoding, "bc-secret" + encoding);
        }
    }

    /** codekem generates, and Bouncy Castle reads the keys and writes the same files again. */
    static void ourKeys(String set) throws Exception {
        run("generate", set, "public.pem", "secret.pem");
        var factory = KeyFactory.getInstance(set, BC);
        var pair = new KeyPair(
                factory.generatePublic(new X509EncodedKeySpec(readPem("public.pem"))),
                factory.generatePrivate(new PKCS8EncodedKeySpec(readPem("secret.pem"))));
        require(Arrays.equals(pair.getPublic().getEncoded(), readPem("public.pem")), "SPKI differs");
        require(Arrays.equals(pair.getPrivate().getEncoded(), readPem("secret.pem")), "PKCS#8 differs");
        exchange(pair, "public.pem", "secret.pem");
    }

    /** Each side encapsulates for the other, and then both reject a changed ciphertext alike. */
    static void exchange(KeyPair pair, String publicFile, String secretFile) throws Exception {
        Path file = folder.resolve("ciphertext");
        Files.deleteIfExists(file);
        String sent = run("encapsulate", publicFile, "ciphertext");
        require(sent.equals(decapsulate(pair, Files.readAllBytes(file))), "our ciphertext fails");

        var theirs = kem(new KEMGenerateSpec.Builder(pair.getPublic(), "AES", 256).withNoKdf().build());
        byte[] ciphertext = theirs.getEncapsulation();
        Files.write(file, ciphertext);
        require(run("decapsulate", secretFile, "ciphertext").equals(hash(theirs)), "their ciphertext fails");

        ciphertext[0] ^= 1;
        Files.write(file, ciphertext);
        String rejected = run("decapsulate", secretFile, "ciphertext");
        require(!rejected.equals(hash(theirs)), "a changed ciphertext gives the secret");
        require(rejected.equals(decapsulate(pair, ciphertext)), "rejection differs");
    }

    static String decapsulate(KeyPair pair, byte[] ciphertext) throws Exception {
        return hash(kem(new KEMExtractSpec.Builder(pair.getPrivate(), ciphertext, "AES", 256).withNoKdf().build()));
    }

    static SecretKeyWithEncapsulation kem(AlgorithmParameterSpec operation) throws Exception {
        var kem = KeyGenerator.getInstance("CMCE", BC);
        kem.init(operation);
        return (SecretKeyWithEncapsulation) kem.generateKey();
    }

    static String hash(Key secret) throws Exception {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(secret.getEncoded()));
    }

    static void write(String stem, String label, Key key) throws Exception {
        Files.write(folder.resolve(stem + ".der"), key.getEncoded());
        try (var writer = new PemWriter(Files.newBufferedWriter(folder.resolve(stem + ".pem")))) {
            writer.writeObject(new PemObject(label, key.getEncoded()));
        }
    }

    static byte[] readPem(String name) throws Exception {
        try (var reader = new PemReader(Files.newBufferedReader(folder.resolve(name)))) {
            return reader.readPemObject().getContent();
        }
    }

    static String run(String... arguments) throws Exception {
        var builder = new ProcessBuilder(keytool).directory(folder.toFile()).redirectErrorStream(true);
        builder.command().addAll(List.of(arguments));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes()).strip();
        require(process.waitFor() == 0, output);
        return output;
    }

    static void require(boolean holds, String failure) {
        if (!holds) throw new AssertionError(folder.getFileName() + ": " + failure);
    }
}
