package dev.coffer.crypto.foreign.encfs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.crypto.foreign.Alphabet;
import dev.coffer.crypto.foreign.BlockDecryptor;
import dev.coffer.crypto.foreign.BlockSizes;
import dev.coffer.crypto.foreign.ForeignCipher;
import dev.coffer.crypto.foreign.Pkcs7;
import java.io.ByteArrayOutputStream;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.OptionalLong;
import org.bouncycastle.util.Pack;
import org.jspecify.annotations.Nullable;

/**
 * Decrypts a vault of EncFS. A method returns null for input that is damaged.
 *
 * <p>A <em>chain value</em> sums up the names on the way to an entry, and is 0 at the top.
 * Depending on the options, the names in a directory and a file's header are encrypted under it.
 */
public final class EncfsCipher extends ForeignCipher {
  private static final Alphabet BASE64 =
      Alphabet.lowestBitFirst(",-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz");
  private static final Alphabet BASE32 =
      Alphabet.lowestBitFirst("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567");

  private final byte[] secret;
  private final EncfsOptions options;
  private final EncfsEngine nameEngine;

  /** A decrypted name, and the chain value of its entry. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record ClearName(byte[] bytes, long chain) {}

  /** Takes ownership of the volume key. */
  public EncfsCipher(byte[] secret, EncfsOptions options) {
    super(secret);
    this.secret = secret;
    this.options = options;
    nameEngine = new EncfsEngine(options, secret);
  }

  public boolean hasPlainNames() {
    return options.names() == EncfsOptions.Names.NULL;
  }

  public BlockSizes sizes() {
    int overhead = options.macBytes() + options.randomBytes();
    return new BlockSizes(
        options.hasFileIvs() ? Long.BYTES : 0, options.blockSize() - overhead, overhead);
  }

  public @Nullable ClearName name(String encoded, long directoryChain) {
    return name(
        encoded, options.chainsNames() ? OptionalLong.of(directoryChain) : OptionalLong.empty());
  }

  private synchronized @Nullable ClearName name(String encoded, OptionalLong chain) {
    if (hasPlainNames()) {
      return new ClearName(encoded.getBytes(UTF_8), 0);
    }
    byte[] stored =
        (options.names() == EncfsOptions.Names.BLOCK32 ? BASE32 : BASE64).decode(encoded);
    if (stored == null || stored.length <= Short.BYTES) {
      return null;
    }
    int checksum = Pack.bigEndianToShort(stored, 0) & 0xffff;
    long seed = checksum ^ chain.orElse(0);
    byte[] data = Arrays.copyOfRange(stored, Short.BYTES, stored.length);
    boolean isStream = options.names() == EncfsOptions.Names.STREAM;
    if (isStream) {
      nameEngine.decryptStream(data, data.length, seed);
    } else if (data.length % options.cipherBlock() == 0) {
      nameEngine.decryptBlocks(data, data.length, seed);
    } else {
      return null;
    }
    long mac = nameEngine.mac(data, 0, data.length, chain);
    byte[] clear = isStream ? data : Pkcs7.unpad(data, options.cipherBlock());
    return clear == null || EncfsEngine.fold16(mac) != checksum
        ? null
        : new ClearName(clear, chain.isPresent() ? mac : 0);
  }

  public byte @Nullable [] linkTarget(String encoded) {
    ByteArrayOutputStream target = new ByteArrayOutputStream();
    if (encoded.startsWith("+")) {
      ClearName whole = name(encoded.substring(1), OptionalLong.empty());
      if (whole == null) {
        return null;
      }
      target.write('/');
      target.writeBytes(whole.bytes);
      return target.toByteArray();
    }
    long chain = 0;
    for (String part : encoded.split("/", -1)) {
      boolean isKept = part.isEmpty() || part.equals(".") || part.equals("..");
      ClearName name = isKept ? new ClearName(part.getBytes(UTF_8), chain) : name(part, chain);
      if (name == null) {
        return null;
      }
      chain = name.chain;
      target.writeBytes(name.bytes);
      target.write('/');
    }
    return Arrays.copyOf(target.toByteArray(), target.size() - 1);
  }

  /** Takes a stored file's header, and the chain value that came with its name. */
  public BlockDecryptor content(byte[] header, long chain) {
    EncfsEngine engine = new EncfsEngine(options, secret);
    long fileSeed = options.hasFileIvs() ? seedOf(engine, header.clone(), chain) : 0;
    byte[] block = new byte[options.blockSize()];
    int overhead = sizes().overhead();
    return (index, stored, at, length, clear) -> {
      System.arraycopy(stored, at, block, 0, length);
      if (length < block.length) {
        engine.decryptStream(block, length, index ^ fileSeed);
      } else if (!isHole(block, length)) {
        engine.decryptBlocks(block, length, index ^ fileSeed);
      }
      boolean isIntact = isHole(block, length) || hasValidMac(engine, block, length);
      System.arraycopy(block, overhead, clear, 0, length - overhead);
      wipe(block);
      return isIntact;
    };
  }

  private long seedOf(EncfsEngine engine, byte[] header, long chain) {
    engine.decryptStream(header, Long.BYTES, options.chainsFileIvs() ? chain : 0);
    return Pack.bigEndianToLong(header, 0);
  }

  private boolean isHole(byte[] block, int length) {
    return options.allowsHoles() && isZero(block, 0, length);
  }

  private boolean hasValidMac(EncfsEngine engine, byte[] block, int length) {
    int macBytes = options.macBytes();
    if (macBytes == 0) {
      return true;
    }
    long mac = engine.mac(block, macBytes, length - macBytes, OptionalLong.empty());
    return MessageDigest.isEqual(
        Arrays.copyOf(Pack.longToLittleEndian(mac), macBytes), Arrays.copyOf(block, macBytes));
  }
}
