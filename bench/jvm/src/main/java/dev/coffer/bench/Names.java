package dev.coffer.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.BaseEncoding;
import dev.coffer.crypto.MasterKey;
import dev.coffer.crypto.NameCipher;
import java.security.SecureRandom;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.cryptomator.cryptolib.api.CryptorProvider;
import org.cryptomator.cryptolib.api.FileNameCryptor;
import org.cryptomator.cryptolib.api.Masterkey;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One operation is one name, to or from its Base64 form. */
@State(Scope.Thread)
public class Names {
  private static final String NAME = "Quarterly report, final.pdf";

  @Param({"Coffer", "Cryptomator"})
  public String engine;

  private Callable<String> encryption;
  private Callable<String> decryption;

  @Setup
  public void start() throws Exception {
    String directory = UUID.randomUUID().toString();
    if (engine.equals("Coffer")) {
      NameCipher names = new NameCipher(MasterKey.generate());
      encryption = () -> names.encryptName(NAME, directory);
      String sealed = encryption.call();
      decryption = () -> names.decryptName(sealed, directory);
    } else {
      SecureRandom random = new SecureRandom();
      FileNameCryptor names =
          CryptorProvider.forScheme(CryptorProvider.Scheme.SIV_GCM)
              .provide(Masterkey.generate(random), random)
              .fileNameCryptor();
      byte[] id = directory.getBytes(UTF_8);
      encryption = () -> names.encryptFilename(BaseEncoding.base64Url(), NAME, id);
      String sealed = encryption.call();
      decryption = () -> names.decryptFilename(BaseEncoding.base64Url(), sealed, id);
    }
  }

  @Benchmark
  public String encrypt() throws Exception {
    return encryption.call();
  }

  @Benchmark
  public String decrypt() throws Exception {
    return decryption.call();
  }
}
