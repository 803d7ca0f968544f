import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.*;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.pqc.crypto.hqc.*;

/** Plays Bouncy Castle's HQC against the rawtool example. Arguments: rawtool, a scratch folder, sets. */
public class Hqc {
    // Bouncy Castle keeps these names for whichever version of HQC it has.
    static final Map<String, HQCParameters> SETS = Map.of(
            "hqc-1-2026", HQCParameters.hqc128,
            "hqc-3-2026", HQCParameters.hqc192,
            "hqc-5-2026", HQCParameters.hqc256);
    static final int ROUNDS = 5, SALT_LENGTH = 16;
    static final SecureRandom RANDOM = new SecureRandom();
    static String rawtool, set;
    static HQCParameters parameters;
    static Path folder;

    public static void main(String[] arguments) throws Exception {
        rawtool = Path.of(arguments[0]).toAbsolutePath().toString();
        for (String name : Arrays.copyOfRange(arguments, 2, arguments.length)) {
            set = name;
            parameters = SETS.get(set);
            require(parameters != null, "not one of " + new TreeSet<>(SETS.keySet()));
            for (int round = 0; round < ROUNDS; round++) {
                folder = Files.createTempDirectory(Path.of(arguments[1]), "theirs");
                theirKeys();
                folder = Files.createTempDirectory(Path.of(arguments[1]), "ours");
                ourKeys();
            }
            System.out.println(set + ": agrees with " + new BouncyCastleProvider());
        }
    }

    /** Bouncy Castle generates, and codekem rebuilds the same public key from the secret one. */
    static void theirKeys() throws Exception {
        var generator = new HQCKeyPairGenerator();
        generator.init(new HQCKeyGenerationParameters(RANDOM, parameters));
        var pair = generator.generateKeyPair();
        var publicKey = (HQCPublicKeyParameters) pair.getPublic();
        var secretKey = (HQCPrivateKeyParameters) pair.getPrivate();
        write("public", publicKey.getEncoded());
        write("secret", secretKey.getEncoded());
        run("check", "public", "secret");
        exchange(publicKey, secretKey);
    }

    /** codekem generates, and Bouncy Castle rebuilds the same public key from the secret one. */
    static void ourKeys() throws Exception {
        run("generate", "public", "secret");
        var secretKey = new HQCPrivateKeyParameters(parameters, read("secret"));
        require(Arrays.equals(secretKey.getPublicKeyParameters().getEncoded(), read("public")), "the public key differs");
        exchange(new HQCPublicKeyParameters(parameters, read("public")), secretKey);
    }

    /** Each side encapsulates for the other, and then both reject changed ciphertexts alike. */
    static void exchange(HQCPublicKeyParameters publicKey, HQCPrivateKeyParameters secretKey) throws Exception {
        var extractor = new HQCKEMExtractor(secretKey);
        String sent = run("encapsulate", "public", "ours");
        require(sent.equals(hash(extractor.extractSecret(read("ours")))), "our ciphertext fails");

        var theirs = new HQCKEMGenerator(RANDOM).generateEncapsulated(publicKey);
        byte[] ciphertext = theirs.getEncapsulation();
        sent = hash(theirs.getSecret());
        require(sent.equals(decapsulate(ciphertext)), "their ciphertext fails");

        // The top bit of a byte in u, of its padding, of a byte in v, and of one in the salt.
        int lengthOfU = publicKey.getEncoded().length - 32;
        for (int at : new int[] {0, lengthOfU - 1, ciphertext.length - SALT_LENGTH - 1, ciphertext.length - 1}) {
            byte[] changed = ciphertext.clone();
            changed[at] ^= 0x80;
            String rejected = decapsulate(changed);
            require(!rejected.equals(sent), "a change to byte " + at + " gives the secret");
            require(rejected.equals(hash(extractor.extractSecret(changed))), "rejection differs for byte " + at);
        }
    }

    static String decapsulate(byte[] ciphertext) throws Exception {
        write("theirs", ciphertext);
        return run("decapsulate", "secret", "theirs");
    }

    static String hash(byte[] secret) throws Exception {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(secret));
    }

    static byte[] read(String name) throws Exception {
        return Files.readAllBytes(folder.resolve(name));
    }

    static void write(String name, byte[] bytes) throws Exception {
        Files.write(folder.resolve(name), bytes);
    }

    static String run(String... arguments) throws Exception {
        var builder = new ProcessBuilder(rawtool, set).directory(folder.toFile()).redirectErrorStream(true);
        builder.command().addAll(List.of(arguments));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes()).strip();
        require(process.waitFor() == 0, output);
        return output;
    }

    static void require(boolean holds, String failure) {
        if (!holds) throw new AssertionError(set + ": " + failure);
    }
}
